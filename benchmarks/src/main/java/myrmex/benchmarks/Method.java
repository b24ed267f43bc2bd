package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import myrmex.colony.Improvement;
import myrmex.colony.Problem;
import org.jspecify.annotations.Nullable;

/** A way to make a schedule: Myrmex with some settings, or a peer. */
interface Method {
  /**
   * What a method ended with. Its clock starts once the instance is in memory in its own form.
   *
   * @param machineOf null if it found no schedule
   */
  record Outcome(int @Nullable [] machineOf, double seconds, List<Improvement> history) {}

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
