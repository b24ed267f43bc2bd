package myrmex.learning.room;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Policies that rank the servers once, from the model, the reward and the jobs' expected
 * utilisation.
 */
final class RankingPolicies {
  /** Busy jobs come in bursts, so more servers are kept for them than they need on average. */
  private static final double RESERVE_FACTOR = 1.4;

  /** The share of a busy job's gain that {@link #reservingGreedy} charges. */
  private static final double CHARGED_SHARE = 0.45;

  private static final double BUSY_UTILISATION = 0.9;

  private final Scenario scenario;
  private final Room empty;
  private final double meanUtilisation;

  RankingPolicies(Scenario scenario) {
    this.scenario = scenario;
    this.empty = new Room(scenario);
    this.meanUtilisation = meanExpected(job -> true);
  }

  private double work(Predicate<JobRequest> chosen, ToDoubleFunction<JobRequest> weight) {
    return scenario.jobs().stream()
        .filter(chosen)
        .mapToDouble(job -> weight.applyAsDouble(job) * job.cores() * job.steps())
        .sum();
  }

  private double meanExpected(Predicate<JobRequest> chosen) {
    return work(chosen, JobRequest::expectedUtilisation) / Math.max(1, work(chosen, job -> 1));
  }

  /** What a whole server's worth of jobs costs on each server. */
  private double[] costs(double utilisation) {
    JobPart whole =
        new JobPart(
            scenario.size().coresPerServer(), scenario.size().coresPerServer(), utilisation);
    return IntStream.range(0, empty.servers())
        .mapToDouble(server -> empty.marginalCosts().expected(server, empty.server(server), whole))
        .toArray();
  }

  /**
   * Greedy, plus an opportunity cost on the best servers: a share of what a busy job would gain
   * there.
   */
  Policy reservingGreedy() {
    double[] busy = costs(BUSY_UTILISATION);
    double last = quantile(busy, scenario.load());
    return (room, part) ->
        room.cheapest(
            part,
            server ->
                room.marginalCosts().expected(server, room.server(server), part)
                    + CHARGED_SHARE
                        * Math.max(0, last - busy[server])
                        * part.cores()
                        / scenario.size().coresPerServer());
  }

  private static double quantile(double[] costs, double share) {
    return Arrays.stream(costs).sorted().toArray()[(int) (Math.min(1, share) * (costs.length - 1))];
  }

  Policy fixed() {
    double[] costs = costs(meanUtilisation);
    return (room, part) -> room.cheapest(part, server -> costs[server]);
  }

  /**
   * Separate rankings for busy and idle jobs. An idle job's cost on a server includes what a busy
   * job would gain there, compared with the worst server that busy jobs still need.
   */
  Policy matched() {
    Predicate<JobRequest> isBusy = job -> job.expectedUtilisation() >= meanUtilisation;
    double[] busy = costs(meanExpected(isBusy));
    double[] idle = costs(meanExpected(isBusy.negate()));
    double needed =
        RESERVE_FACTOR * scenario.load() * work(isBusy, job -> 1) / work(job -> true, job -> 1);
    double last = quantile(busy, needed);
    Arrays.setAll(idle, server -> idle[server] + Math.max(0, last - busy[server]));
    return (room, part) -> {
      double[] costs = part.expectedUtilisation() >= meanUtilisation ? busy : idle;
      return room.cheapest(part, server -> costs[server]);
    };
  }
}
