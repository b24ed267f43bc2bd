package myrmex.benchmarks;

import java.util.List;
import java.util.Map;
import myrmex.colony.Improvement;
import org.jspecify.annotations.Nullable;

/**
 * One finished run: a line of the results file.
 *
 * @param makespan null if the method found no schedule
 * @param figures what else a part measures, by name
 */
record Trial(
    Key key,
    @Nullable Double makespan,
    double seconds,
    List<Improvement> history,
    Map<String, Double> figures) {
  /** Runs with equal keys are the same run. A method that does not search has a budget of 0. */
  record Key(String method, String instance, int seed, double budgetSeconds) {}

  /** Infinite if there was no schedule. */
  double finalMakespan() {
    return makespan == null ? Double.POSITIVE_INFINITY : makespan;
  }

  /** The best makespan at this time; infinite before the first schedule. */
  double makespanAt(double time) {
    return history.stream()
        .filter(found -> found.seconds() <= time)
        .mapToDouble(Improvement::value)
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
