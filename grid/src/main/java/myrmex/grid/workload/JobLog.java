package myrmex.grid.workload;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import myrmex.core.JobRun;
import myrmex.core.event.RandomStream;

/**
 * The source of a study's jobs.
 *
 * @param logged in order of submission; if empty, the jobs are synthetic
 */
public record JobLog(List<JobRun> logged) implements Serializable {
  public static final JobLog SYNTHETIC = new JobLog(List.of());

  /** Of a longer log, the latest are kept. */
  private static final int MOST_JOBS = 200_000;

  private static final Comparator<JobRun> BY_SUBMISSION =
      Comparator.comparingDouble(JobLog::submitOf)
          .thenComparingDouble(JobRun::durationS)
          .thenComparingLong(JobRun::cores);

  /** Takes runs in any order, and keeps the latest that have a time, a duration and cores. */
  public static final class Builder {
    private final Queue<JobRun> latest = new PriorityQueue<>(BY_SUBMISSION);
    private long offered;

    public void add(JobRun run) {
      offered++;
      if (!Double.isNaN(submitOf(run)) && run.durationS() > 0 && run.cores() > 0) {
        latest.add(run);
      }
      if (latest.size() > MOST_JOBS) {
        latest.remove();
      }
    }

    /** How many runs were added, kept or not. */
    public long offered() {
      return offered;
    }

    public JobLog build() {
      return new JobLog(latest.stream().sorted(BY_SUBMISSION).toList());
    }
  }

  private static double submitOf(JobRun run) {
    return Double.isNaN(run.submitS()) ? run.startS() : run.submitS();
  }

  /**
   * Consecutive jobs from a random place in the log, which is repeated if it is too short. The
   * first arrives at 0, and the mean time between arrivals and the mean duration are both 1.
   */
  public List<ScaledJob> sample(int count, long seed) {
    RandomStream random = new RandomStream(seed, "jobs", 0);
    List<ScaledJob> jobs = logged.isEmpty() ? synthetic(count, random) : excerpt(count, random);
    double first = jobs.get(0).submit();
    double gap = (jobs.get(count - 1).submit() - first) / Math.max(1, count - 1);
    double duration = jobs.stream().mapToDouble(ScaledJob::duration).average().orElseThrow();
    return jobs.stream()
        .map(
            job ->
                new ScaledJob(
                    gap == 0 ? 0 : (job.submit() - first) / gap,
                    job.duration() / duration,
                    job.cores()))
        .toList();
  }

  /** Poisson arrivals, log-normal durations, and 1, 2, 4 or 8 cores. */
  private static List<ScaledJob> synthetic(int count, RandomStream random) {
    List<ScaledJob> jobs = new ArrayList<>();
    for (double time = 0; jobs.size() < count; time += random.exponential(1)) {
      jobs.add(new ScaledJob(time, StrictMath.exp(random.normal()), 1L << random.nextInt(4)));
    }
    return jobs;
  }

  private List<ScaledJob> excerpt(int count, RandomStream random) {
    int size = logged.size();
    int first = random.nextInt(count < size ? size - count + 1 : size);
    double period =
        (submitOf(logged.get(size - 1)) - submitOf(logged.get(0))) * size / Math.max(1, size - 1);
    List<ScaledJob> jobs = new ArrayList<>();
    for (int number = first; number < first + count; number++) {
      JobRun run = logged.get(number % size);
      jobs.add(
          new ScaledJob(
              submitOf(run) + period * Math.floorDiv(number, size), run.durationS(), run.cores()));
    }
    return jobs;
  }
}
