package myrmex.grid.demand;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.grid.sim.Draws;

/**
 * Where a study's jobs come from.
 *
 * @param logged in order of submission; without any, the jobs are synthetic
 */
public record JobLog(List<Job> logged) implements Serializable {
  public static final JobLog SYNTHETIC = new JobLog(List.of());

  /**
   * Jobs that followed each other in the log, from a random one on; a short log is repeated. Their
   * times are scaled, so that they start at 0 and both the mean gap and the mean duration are 1.
   */
  public List<Job> stretch(int count, long seed) {
    Draws draws = new Draws(seed, "jobs", 0);
    List<Job> jobs = logged.isEmpty() ? synthetic(count, draws) : excerpt(count, draws);
    double first = jobs.get(0).submit();
    double gap = (jobs.get(count - 1).submit() - first) / Math.max(1, count - 1);
    double duration = jobs.stream().mapToDouble(Job::duration).average().orElseThrow();
    return jobs.stream()
        .map(
            job ->
                new Job(
                    gap == 0 ? 0 : (job.submit() - first) / gap,
                    job.duration() / duration,
                    job.cores()))
        .toList();
  }

  /** Poisson arrivals, log-normal durations, and 1, 2, 4 or 8 cores. */
  private static List<Job> synthetic(int count, Draws draws) {
    List<Job> jobs = new ArrayList<>();
    for (double time = 0; jobs.size() < count; time += draws.exponential(1)) {
      jobs.add(new Job(time, StrictMath.exp(draws.normal()), 1L << draws.below(4)));
    }
    return jobs;
  }

  private List<Job> excerpt(int count, Draws draws) {
    int size = logged.size();
    int first = draws.below(count < size ? size - count + 1 : size);
    double lap =
        (logged.get(size - 1).submit() - logged.get(0).submit()) * size / Math.max(1, size - 1);
    return IntStream.range(first, first + count)
        .mapToObj(
            number -> {
              Job job = logged.get(number % size);
              return new Job(
                  job.submit() + lap * Math.floorDiv(number, size), job.duration(), job.cores());
            })
        .toList();
  }
}
