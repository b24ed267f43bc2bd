package myrmex.grid.auction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.grid.demand.Job;
import myrmex.grid.demand.JobLog;
import myrmex.grid.resources.Site;
import myrmex.grid.sim.Draws;
import myrmex.grid.sim.Simulation;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import org.apache.commons.math3.stat.StatUtils;

/** The lots of one seed, and the buyers who come and go. Each place has one buyer at a time. */
final class Population {
  static final Setting RESOURCES = Setting.count("resources", 1, 500);
  static final Setting MARKETS = Setting.count("markets", 1, 100);
  static final Setting REACHED = Setting.count("markets_reached", 1, 100);
  static final Setting RESERVE = Setting.number("reserve_share", 0.01, 2);
  static final Setting VALUE_RATIO = Setting.number("value_ratio", 1, 1000);
  static final Setting TASTE_RATIO = Setting.number("taste_ratio", 1, 1000);

  private static final int JOBS = 5000;

  final List<Lot> lots = new ArrayList<>();
  private final Scenario scenario;
  private final List<Job> jobs;
  private final Draws draws;
  private final List<Buyer> buyers = new ArrayList<>();
  private int arrived;

  /** Lots have as many cores as jobs ask for, so that any log suits them. */
  Population(Scenario scenario, JobLog log, long seed) {
    this.scenario = scenario;
    jobs = log.stretch(JOBS, seed);
    draws = new Draws(seed, "population", 0);
    while (lots.size() < scenario.count(RESOURCES)) {
      double speed = draws.spread(scenario.number(Site.SPEED_RATIO));
      long cores = jobs.get(draws.below(JOBS)).cores();
      lots.add(
          new Lot(
              lots.size() % scenario.count(MARKETS),
              speed,
              cores,
              scenario.number(RESERVE) * speed * cores * draws.spread(2)));
    }
  }

  /** Fills so many places. Whenever a buyer's job ends, the next job's takes the place. */
  void enter(int places, double meanStay, double budgetShare, Simulation clock) {
    buyers.addAll(Collections.nCopies(places, new Buyer(new double[0], 0, 0)));
    IntStream.range(0, places).forEach(place -> fill(place, meanStay, budgetShare, clock));
  }

  private void fill(int place, double meanStay, double budgetShare, Simulation clock) {
    Job job = jobs.get(arrived++ % JOBS);
    int[] markets = draws.shuffled(scenario.count(MARKETS));
    double rate = draws.spread(scenario.number(VALUE_RATIO));
    double[] values =
        lots.stream()
            .mapToDouble(
                lot ->
                    markets[lot.market()] < scenario.count(REACHED)
                        ? rate
                            * lot.speed()
                            * Math.min(lot.cores(), job.cores())
                            * draws.spread(scenario.number(TASTE_RATIO))
                        : 0)
            .toArray();
    buyers.set(
        place,
        new Buyer(
            values,
            budgetShare * draws.spread(2) * StatUtils.max(values),
            Math.min(markets.length, scenario.count(REACHED))));
    clock.after(
        Math.max(1, meanStay * job.duration()), () -> fill(place, meanStay, budgetShare, clock));
  }

  List<Buyer> buyers() {
    return List.copyOf(buyers);
  }
}
