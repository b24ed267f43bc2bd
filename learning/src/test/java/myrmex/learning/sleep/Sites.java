package myrmex.learning.sleep;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.Rooms;
import myrmex.learning.room.Scenario;
import myrmex.learning.room.TimedJob;
import myrmex.learning.thermal.InletEffect;

/**
 * Small sleeping rooms: servers of eight cores that draw 100 to 300 W, and cooling that takes a
 * quarter more.
 */
public final class Sites {
  public static final Assumptions ASSUMED = new Assumptions(300, 60, 10, 10, 6, 3, 5, 27, 90);

  private Sites() {}

  public static Scenario scenario(double... spansC) {
    return Rooms.rack(Rooms.model(spansC), List.of(Rooms.job(1, 1, 1)));
  }

  /** Each CPU goes from 30 degrees up by its own span. */
  public static Site of(double... spansC) {
    return Site.of(scenario(spansC), InletEffect.assumed(1, 1), ASSUMED);
  }

  /** So many spans from 30 to 56 degrees, in no order. */
  public static double[] spans(int servers) {
    Random random = new Random(1);
    return DoubleStream.generate(() -> 30 + 26 * random.nextDouble()).limit(servers).toArray();
  }

  /** A job whose length and utilisation are known. */
  public static TimedJob job(long timeS, int cores, int seconds, double utilisation) {
    int second = (int) (timeS % Arrivals.DAY_S);
    JobRequest request =
        new JobRequest(
            timeS / Arrivals.DAY_S,
            second / 300,
            1 + seconds / 300,
            cores,
            (float) utilisation,
            (float) utilisation);
    return new TimedJob(request, second, seconds, seconds, (float) utilisation);
  }

  /** One day with exactly these jobs, which are in order. */
  public static Arrivals day(Site site, TimedJob... jobs) {
    List<Job> arrivals =
        IntStream.range(0, jobs.length)
            .mapToObj(i -> new Job(i, jobs[i], jobs[i].secondOfDay(), 0, jobs[i].seconds()))
            .toList();
    return new Arrivals(
        AlwaysOnQueue.schedule(arrivals, 8 * site.servers(), Arrivals.DAY_S), 1, 0, 1, 0);
  }

  /**
   * Days whose jobs come in bursts between 8 and 18 o'clock. A quarter of them leave their cores
   * idle.
   */
  public static Period workingDays(int days, long seed) {
    Random random = new Random(seed);
    List<TimedJob> jobs = new ArrayList<>();
    for (int burst = 0; burst < 15 * days; burst++) {
      long timeS = (long) (burst % days) * Arrivals.DAY_S + 8 * 3600 + random.nextInt(10 * 3600);
      for (int job = random.nextInt(6); job >= 0; job--) {
        int cores = new int[] {2, 6, 8, 8, 19}[random.nextInt(5)];
        jobs.add(
            job(
                timeS + 40L * job,
                cores,
                60 + (int) (9000 * random.nextExponential()),
                random.nextInt(4) == 0 ? 0.05 : 1));
      }
    }
    jobs.sort(
        Comparator.comparingLong(job -> job.request().day() * Arrivals.DAY_S + job.secondOfDay()));
    return Period.of(jobs);
  }

  /** Forty servers at a load of 0.3, with a limit of a minute on waits. */
  public static Study study(int days, long seed) {
    return new Study(of(spans(40)), workingDays(days, seed), 0.3, 28, 60);
  }
}
