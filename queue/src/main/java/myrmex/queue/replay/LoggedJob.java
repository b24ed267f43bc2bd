package myrmex.queue.replay;

import java.io.Serializable;
import java.util.List;
import myrmex.queue.Run;

/**
 * An attempt of a job, as the log has it. Times are in epoch seconds.
 *
 * @param eligibleS when no hold or dependency kept it back any more; not before {@code submitS}
 * @param startS NaN if the log has no waits
 * @param cores at least 1
 * @param requestS NaN if it asked for no wall time
 * @param hosts empty if the log names none
 * @param counted false for a job that only adds to the load, such as one that still runs
 */
public record LoggedJob(
    String id,
    int attempt,
    Run.Owner owner,
    double submitS,
    double eligibleS,
    double startS,
    double runS,
    long cores,
    double requestS,
    List<Run.Host> hosts,
    boolean counted)
    implements Serializable {
  private static final double SHORTEST_RUN_S = 10;

  /** After such a wait: max(1, (wait + run) / max(10 s, run)). */
  public double boundedSlowdown(double waitS) {
    return Math.max(1, (waitS + runS) / Math.max(SHORTEST_RUN_S, runS));
  }

  public double waitS() {
    return startS - submitS;
  }

  public double endS() {
    return startS + runS;
  }
}
