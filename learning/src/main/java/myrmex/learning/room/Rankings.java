package myrmex.learning.room;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Orders of servers that are worked out once, from the model, the reward and what is expected of
 * the jobs.
 */
final class Rankings {
  /** Busy jobs come in bursts, so more servers are kept for them than they need on average. */
  private static final double RESERVE = 1.4;

  /** The share of a busy job's gain that {@link #reservingGreedy} charges. */
  private static final double CHARGE = 0.45;

  private static final double BUSY = 0.9;

  private final Scenario scenario;
  private final Room empty;
  private final double usual;

  Rankings(Scenario scenario) {
    this.scenario = scenario;
    this.empty = new Room(scenario);
    this.usual = meanExpected(job -> true);
  }

  private double work(Predicate<Request> chosen, ToDoubleFunction<Request> weight) {
    return scenario.jobs().stream()
        .filter(chosen)
        .mapToDouble(job -> weight.applyAsDouble(job) * job.cores() * job.steps())
        .sum();
  }

  private double meanExpected(Predicate<Request> chosen) {
    return work(chosen, Request::expectedUtilisation) / Math.max(1, work(chosen, job -> 1));
  }

  /** What a whole server's worth of jobs costs on each server. */
  private double[] costs(double utilisation) {
    Part whole =
        new Part(scenario.size().coresPerServer(), scenario.size().coresPerServer(), utilisation);
    return IntStream.range(0, empty.servers())
        .mapToDouble(server -> empty.margins().expected(server, empty.server(server), whole))
        .toArray();
  }

  /** The best servers cost any job a part of what a busy job would gain there. */
  Policy reservingGreedy() {
    double[] busy = costs(BUSY);
    double last = quantile(busy, scenario.load());
    return (room, part) ->
        room.cheapest(
            part,
            server ->
                room.margins().expected(server, room.server(server), part)
                    + CHARGE
                        * Math.max(0, last - busy[server])
                        * part.cores()
                        / scenario.size().coresPerServer());
  }

  private static double quantile(double[] costs, double share) {
    return Arrays.stream(costs).sorted().toArray()[(int) (Math.min(1, share) * (costs.length - 1))];
  }

  Policy fixed() {
    double[] costs = costs(usual);
    return (room, part) -> room.cheapest(part, server -> costs[server]);
  }

  /**
   * An idle job pays for a server what a busy job would gain there, over the last server that busy
   * jobs need.
   */
  Policy matched() {
    Predicate<Request> isBusy = job -> job.expectedUtilisation() >= usual;
    double[] busy = costs(meanExpected(isBusy));
    double[] idle = costs(meanExpected(isBusy.negate()));
    double needed =
        RESERVE * scenario.load() * work(isBusy, job -> 1) / work(job -> true, job -> 1);
    double last = quantile(busy, needed);
    Arrays.setAll(idle, server -> idle[server] + Math.max(0, last - busy[server]));
    return (room, part) -> {
      double[] costs = part.expectedUtilisation() >= usual ? busy : idle;
      return room.cheapest(part, server -> costs[server]);
    };
  }
}
