package myrmex.queue.study;

import java.util.List;
import java.util.stream.IntStream;
import myrmex.queue.replay.LoggedJob;

/**
 * The mean of the cores in use, over the same stretch of a log and of its replays.
 *
 * @param fromS where that stretch begins in the log
 * @param cut whether the log is a part of a longer one. The stretch then ends with the last
 *     submission, since the cluster drains after it only for lack of the later jobs.
 */
record BusyCores(List<LoggedJob> jobs, double fromS, boolean cut) {
  double logged() {
    return replayed(
        jobs.stream().mapToDouble(LoggedJob::submitS).toArray(),
        jobs.stream().mapToDouble(BusyCores::startOf).toArray(),
        1);
  }

  /** A log without waits still shows its load. */
  private static double startOf(LoggedJob job) {
    return Double.isNaN(job.startS()) ? job.submitS() : job.startS();
  }

  /** A job that is left out starts at NaN. */
  double replayed(double[] submits, double[] starts, double load) {
    int first =
        IntStream.range(0, jobs.size())
            .filter(job -> jobs.get(job).submitS() >= fromS)
            .findFirst()
            .orElse(jobs.size() - 1);
    double firstS = submits[first] - (jobs.get(first).submitS() - fromS) / load;
    double lastSubmitS = counted().mapToDouble(job -> submits[job]).max().orElseThrow();
    double lastS =
        cut && lastSubmitS > firstS
            ? lastSubmitS
            : counted()
                .mapToDouble(job -> starts[job] + jobs.get(job).runS())
                .filter(end -> !Double.isNaN(end))
                .max()
                .orElse(Double.NaN);
    double coreS = 0;
    // The log lacks most jobs from before the stretch, so a replay starts the few others early.
    double aheadCoreS = 0;
    for (int index = 0; index < starts.length; index++) {
      LoggedJob job = jobs.get(index);
      if (!Double.isNaN(starts[index])) {
        double before = doneBy(firstS, job, starts[index]);
        coreS += doneBy(lastS, job, starts[index]) - before;
        aheadCoreS += before - doneBy(fromS, job, startOf(job));
      }
    }
    return lastS > firstS ? (coreS + Math.max(0, aheadCoreS)) / (lastS - firstS) : Double.NaN;
  }

  private IntStream counted() {
    return IntStream.range(0, jobs.size()).filter(job -> jobs.get(job).counted());
  }

  /** In core-seconds. */
  private static double doneBy(double timeS, LoggedJob job, double startS) {
    return job.cores() * Math.max(0, Math.min(job.runS(), timeS - startS));
  }
}
