package myrmex.queue.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import myrmex.queue.Run;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;

/** Makes up the logs of sites whose rules are known. */
public final class SiteLogs {
  public static final double HOUR = 3600;
  public static final double DAY = 24 * HOUR;

  /** A Monday, 00:00 UTC. */
  public static final double MONDAY = 1_704_067_200;

  private SiteLogs() {}

  /** A job without a start. */
  public static LoggedJob job(
      String user, String queue, double submitS, double runS, long cores, double requestS) {
    return new LoggedJob(
        user + "@" + submitS,
        0,
        new Run.Owner(user, "", queue),
        submitS,
        submitS,
        Double.NaN,
        runS,
        cores,
        requestS,
        List.of(),
        true);
  }

  /**
   * Jobs of 1 to 8 cores and up to 4 hours, from 8 users, in the queues a and b. Some come several
   * at a time.
   *
   * @param meanCores that they keep busy
   */
  public static List<LoggedJob> jobs(long seed, int days, double meanCores) {
    Random random = new Random(seed);
    List<LoggedJob> jobs = new ArrayList<>();
    double gapS = 3.5 * 3.75 * 2 * HOUR / meanCores;
    for (double timeS = MONDAY;
        timeS < MONDAY + days * DAY;
        timeS += Math.ceil(-gapS * Math.log(1 - random.nextDouble()))) {
      String user = "u" + random.nextInt(8);
      String queue = random.nextBoolean() ? "a" : "b";
      for (int left = 1 + random.nextInt(6); left > 0; left--) {
        double runS = 1 + random.nextInt(4 * 3600);
        double requestS = Math.ceil(runS * (1 + random.nextDouble()) / HOUR) * HOUR;
        jobs.add(job(user, queue, timeS++, runS, 1L << random.nextInt(4), requestS));
      }
    }
    return jobs;
  }

  /** The jobs, with the starts that they get on a site. */
  public static List<LoggedJob> run(List<LoggedJob> jobs, Site site, BuiltInPolicy policy)
      throws InterruptedException {
    double[] waits = new Replay(jobs, site, 1).waits(() -> policy.create(ColonySettings.DEFAULT));
    return IntStream.range(0, waits.length)
        .mapToObj(at -> startedAt(jobs.get(at), jobs.get(at).submitS() + waits[at]))
        .toList();
  }

  public static LoggedJob startedAt(LoggedJob job, double startS) {
    return copy(job, job.eligibleS(), startS, job.hosts(), job.counted());
  }

  public static LoggedJob copy(
      LoggedJob job, double eligibleS, double startS, List<Run.Host> hosts, boolean counted) {
    return new LoggedJob(
        job.id(),
        job.attempt(),
        job.owner(),
        job.submitS(),
        eligibleS,
        startS,
        job.runS(),
        job.cores(),
        job.requestS(),
        hosts,
        counted);
  }

  /** Puts each job on the host that has been free the longest, of those that it may have. */
  public static List<LoggedJob> onHosts(
      List<LoggedJob> log, Function<LoggedJob, IntStream> allowed) {
    double[] freeS = new double[100];
    List<LoggedJob> placed = new ArrayList<>();
    for (LoggedJob job :
        log.stream().sorted(Comparator.comparingDouble(LoggedJob::startS)).toList()) {
      int host = allowed.apply(job).boxed().min(Comparator.comparingDouble(at -> freeS[at])).get();
      freeS[host] = job.endS();
      List<Run.Host> hosts = List.of(new Run.Host("n" + host, job.cores()));
      placed.add(copy(job, job.eligibleS(), job.startS(), hosts, job.counted()));
    }
    placed.sort(Comparator.comparingDouble(LoggedJob::submitS));
    return placed;
  }

  /** The largest sum over the jobs that run at once. */
  public static long peak(List<LoggedJob> log, ToLongFunction<LoggedJob> amount) {
    return log.stream().mapToLong(job -> sumAt(log, job.startS(), amount)).max().orElse(0);
  }

  public static long sumAt(List<LoggedJob> log, double timeS, ToLongFunction<LoggedJob> amount) {
    return log.stream()
        .filter(job -> job.startS() <= timeS && timeS < job.endS())
        .mapToLong(amount)
        .sum();
  }

  public static double meanWaitS(List<LoggedJob> log) {
    return log.stream().mapToDouble(LoggedJob::waitS).average().orElseThrow();
  }
}
