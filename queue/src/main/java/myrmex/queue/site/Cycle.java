package myrmex.queue.site;

import myrmex.queue.replay.LoggedJob;

/** Infers how often the scheduler acts. */
final class Cycle {
  private static final int LEAST_JOBS = 20;
  private static final double LEAST_S = 5;

  private Cycle() {}

  /** A job that finds its cores free, and waits for no other job's end, waits half a cycle. */
  static double of(History history, long cores) {
    double[] waitsS =
        history.started.stream()
            .filter(job -> isPrompt(job, history, cores))
            .mapToDouble(History::queuedS)
            .sorted()
            .toArray();
    double cycleS = waitsS.length < LEAST_JOBS ? 0 : Math.rint(2 * waitsS[waitsS.length / 2]);
    return cycleS < LEAST_S ? 0 : cycleS;
  }

  private static boolean isPrompt(LoggedJob job, History history, long cores) {
    double waitS = History.queuedS(job);
    return waitS <= 0
        || (waitS <= 2 * History.REACTION_S
            && history.busy.at(job.eligibleS()) + job.cores() <= cores
            && !history.anyEnd(job.startS(), job.startS()));
  }
}
