package myrmex.benchmarks.harness;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import myrmex.colony.Algorithm;
import myrmex.colony.Improvement;
import myrmex.colony.Problem;
import org.jspecify.annotations.Nullable;

/** A way to make a schedule: Myrmex with some settings, or a peer. */
public interface Method {
  /**
   * What a method ended with. Its clock starts once the instance is in memory in its own form.
   *
   * @param machineOf null if it found no schedule
   * @param bound the lower bound on the makespan that it proved; 0 if it proved none
   */
  record Outcome(
      int @Nullable [] machineOf, double bound, double seconds, List<Improvement> history) {}

  static List<Method> solvers() {
    return List.of(new CpSat(), new Highs());
  }

  /** The colony, the solvers and the textbook colony. */
  static List<Method> colonyAndPeers(Bench bench) {
    return List.of(
        MyrmexMethod.colony(bench),
        new CpSat(),
        new Highs(),
        MyrmexMethod.of(bench, Algorithm.ACS));
  }

  /** Names the method in the results file, so it differs wherever the settings do. */
  String id();

  /** Names the method in tables and plots. */
  default String label() {
    return "`" + id() + "`";
  }

  /** Whether it uses the budget and the seed. */
  default boolean searches() {
    return true;
  }

  Outcome solve(Problem problem, Duration budget, int seed)
      throws IOException, InterruptedException;
}
