package myrmex.benchmarks.harness;

import com.fasterxml.jackson.annotation.JsonIgnore;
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
public record Trial(
    Key key,
    @Nullable Double makespan,
    double seconds,
    List<Improvement> history,
    Map<String, Double> figures) {
  /** The figure that holds the lower bound which the method itself proved. */
  public static final String BOUND = "bound";

  /** Makespans and bounds that differ by this share are equal but for rounding. */
  public static final double ROUNDING = 1e-9;

  /** Runs with equal keys are the same run. A method that does not search has a budget of 0. */
  public record Key(String method, String instance, int seed, double budgetSeconds) {}

  /** Infinite if there was no schedule. */
  public double finalMakespan() {
    return makespan == null ? Double.POSITIVE_INFINITY : makespan;
  }

  /** 0 if the method proved none. */
  public double bound() {
    return figures.getOrDefault(BOUND, 0.0);
  }

  /** The gap to the method's own bound; infinite without a schedule or a bound. */
  public double reportedGap() {
    return Math.max(0, finalMakespan() / bound() - 1);
  }

  @JsonIgnore
  public boolean isProven() {
    return reportedGap() <= ROUNDING;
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
