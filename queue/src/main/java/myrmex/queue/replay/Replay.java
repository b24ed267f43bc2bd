package myrmex.queue.replay;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import myrmex.queue.policy.Job;
import myrmex.queue.policy.Policy;

/**
 * A log's jobs on a site.
 *
 * @param jobs those that arrive at the same time do so in this order
 * @param load how many times as fast as in the log they arrive
 */
public record Replay(List<LoggedJob> jobs, Site site, double load) {
  /** For each job, the seconds from its submission to its start; NaN if its pool is too small. */
  public double[] waits(Supplier<Policy> policies) throws InterruptedException {
    Pace pace = pace();
    Requests requests = new Requests(jobs);
    double[] arrivalS =
        jobs.stream()
            .mapToDouble(
                job ->
                    pace.of(job.submitS()) + (site.holds() ? job.eligibleS() - job.submitS() : 0))
            .toArray();
    double[] waits = new double[jobs.size()];
    Arrays.fill(waits, Double.NaN);
    int[] pools = site.poolsOf(jobs);
    for (int index = 0; index < site.pools().size(); index++) {
      Pool pool = site.pools().get(index);
      int[] own = jobsOf(index, pools);
      if (own.length == 0) {
        continue;
      }
      IntArrays.stableSort(own, (a, b) -> Double.compare(arrivalS[a], arrivalS[b]));
      double[] startS =
          new PoolSimulation(
                  pool,
                  new Calendar(site, pool, pace),
                  site.cycleS(),
                  policies.get(),
                  IntStream.of(own).mapToDouble(job -> jobs.get(job).runS()).toArray())
              .run(
                  number -> {
                    LoggedJob job = jobs.get(own[number]);
                    return new Job(
                        number,
                        job.owner().user(),
                        job.owner().account(),
                        job.owner().queue(),
                        arrivalS[own[number]],
                        pool.coresTaken(job),
                        requests.of(job));
                  });
      for (int number = 0; number < own.length; number++) {
        waits[own[number]] = startS[number] - pace.of(jobs.get(own[number]).submitS());
      }
    }
    return waits;
  }

  /** When each job is submitted under the load. */
  public double[] submits() {
    Pace pace = pace();
    return jobs.stream().mapToDouble(job -> pace.of(job.submitS())).toArray();
  }

  /** The jobs for which their pool is large enough. */
  public BitSet fitting() {
    BitSet fitting = new BitSet();
    int[] pools = site.poolsOf(jobs);
    for (int index = 0; index < site.pools().size(); index++) {
      IntStream.of(jobsOf(index, pools)).forEach(fitting::set);
    }
    return fitting;
  }

  private Pace pace() {
    return new Pace(
        jobs.stream().mapToDouble(LoggedJob::submitS).min().orElse(0), load, site.outages());
  }

  private int[] jobsOf(int index, int[] pools) {
    long cores = site.pools().get(index).cores();
    return IntStream.range(0, pools.length)
        .filter(job -> pools[job] == index && jobs.get(job).cores() <= cores)
        .toArray();
  }
}
