package myrmex.queue.site;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Replay;
import myrmex.queue.replay.Site;

/** The last jobs before the split, on which models are tried. Waits count only up to the split. */
final class Sample {
  /** Added to each wait, so that seconds weigh little. */
  private static final double FLOOR_S = 60;

  /** Means are compared in so many stretches, so that one backlog cannot decide the fit. */
  private static final int STRETCHES = 8;

  /** The means count for more than the single waits, which no model gets right. */
  private static final double MEANS_WEIGHT = 2;

  /**
   * A model, and how its replay compares with the log.
   *
   * @param distance 0 if all waits are the same
   * @param bias the mean over the stretches of ln(replayed / logged mean wait)
   */
  record Trial(Site site, BuiltInPolicy policy, double distance, double bias) {}

  /** They include the older ones that were still there. */
  private final List<LoggedJob> jobs;

  private final int[] scored;
  private final double splitS;

  Sample(List<LoggedJob> logged, double splitS, int mostJobs) {
    this.splitS = splitS;
    List<LoggedJob> earlier =
        logged.stream()
            .filter(job -> job.submitS() < splitS)
            .sorted(Comparator.comparingDouble(LoggedJob::submitS))
            .toList();
    double[] submitsS =
        earlier.stream().filter(Sample::isScored).mapToDouble(LoggedJob::submitS).toArray();
    double fromS = submitsS[Math.max(0, submitsS.length - mostJobs)];
    jobs = earlier.stream().filter(job -> job.submitS() >= fromS || job.endS() > fromS).toList();
    scored =
        IntStream.range(0, jobs.size())
            .filter(place -> jobs.get(place).submitS() >= fromS && isScored(jobs.get(place)))
            .toArray();
  }

  static boolean isScored(LoggedJob job) {
    return job.counted() && job.waitS() >= 0;
  }

  /** At the logged load. */
  static double[] waits(List<LoggedJob> jobs, Site site, BuiltInPolicy policy)
      throws InterruptedException {
    return new Replay(jobs, site, 1).waits(() -> policy.create(ColonySettings.DEFAULT));
  }

  double fromS() {
    return jobs.get(scored[0]).submitS();
  }

  Trial trial(Site site, BuiltInPolicy policy) throws InterruptedException {
    double[] waits = waits(jobs, site, policy);
    double[] logged = new double[STRETCHES];
    double[] replayed = new double[STRETCHES];
    double distance = 0;
    for (int rank = 0; rank < scored.length; rank++) {
      LoggedJob job = jobs.get(scored[rank]);
      double loggedS = FLOOR_S + Math.min(job.waitS(), splitS - job.submitS());
      double replayedS = FLOOR_S + Math.min(waits[scored[rank]], splitS - job.submitS());
      int stretch = (int) ((long) rank * STRETCHES / scored.length);
      logged[stretch] += loggedS;
      replayed[stretch] += replayedS;
      distance += Math.abs(StrictMath.log(replayedS / loggedS)) / scored.length;
    }
    double bias = 0;
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
      double ratio = replayed[stretch] / logged[stretch];
      distance += MEANS_WEIGHT * (1 - Math.min(ratio, 1 / ratio)) / STRETCHES;
      bias += StrictMath.log(ratio) / STRETCHES;
    }
    return new Trial(site, policy, distance, bias);
  }
}
