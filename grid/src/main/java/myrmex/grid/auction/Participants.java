package myrmex.grid.auction;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import myrmex.core.event.Simulation;
import myrmex.grid.resources.Site;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.workload.JobLog;
import myrmex.grid.workload.ScaledJob;
import org.apache.commons.math3.stat.StatUtils;

/** The lots of one seed, and its buyers. Their number is constant: one who leaves is replaced. */
final class Participants {
  static final Setting RESOURCES = Setting.count("resources", 1, 500);
  static final Setting MARKETS = Setting.count("markets", 1, 100);
  static final Setting REACHED = Setting.count("markets_reached", 1, 100);
  static final Setting RESERVE = Setting.number("reserve_share", 0.01, 2);
  static final Setting VALUE_RATIO = Setting.number("value_ratio", 1, 1000);
  static final Setting TASTE_RATIO = Setting.number("taste_ratio", 1, 1000);

  private static final int JOBS = 5000;

  final List<Lot> lots = new ArrayList<>();
  private final Scenario scenario;
  private final List<ScaledJob> jobs;
  private final RandomStream random;
  private final List<Buyer> buyers = new ArrayList<>();
  private int arrived;

  /** The lots' cores are drawn from those of the jobs, so that they suit any log. */
  Participants(Scenario scenario, JobLog log, long seed) {
    this.scenario = scenario;
    jobs = log.sample(JOBS, seed);
    random = new RandomStream(seed, "population", 0);
    while (lots.size() < scenario.count(RESOURCES)) {
      double speed = random.logUniform(scenario.number(Site.SPEED_RATIO));
      long cores = jobs.get(random.nextInt(JOBS)).cores();
      lots.add(
          new Lot(
              lots.size() % scenario.count(MARKETS),
              speed,
              cores,
              scenario.number(RESERVE) * speed * cores * random.logUniform(2)));
    }
  }

  /**
   * Starts with so many buyers. When a buyer's job ends, the buyer with the next job takes the
   * place.
   */
  void enter(int places, double meanStay, double budgetShare, Simulation clock) {
    buyers.addAll(Collections.nCopies(places, new Buyer(new double[0], 0, 0)));
    IntStream.range(0, places).forEach(place -> fill(place, meanStay, budgetShare, clock));
  }

  private void fill(int place, double meanStay, double budgetShare, Simulation clock) {
    ScaledJob job = jobs.get(arrived++ % JOBS);
    int[] markets = random.permutation(scenario.count(MARKETS));
    double rate = random.logUniform(scenario.number(VALUE_RATIO));
    double[] values =
        lots.stream()
            .mapToDouble(
                lot ->
                    markets[lot.market()] < scenario.count(REACHED)
                        ? rate
                            * lot.speed()
                            * Math.min(lot.cores(), job.cores())
                            * random.logUniform(scenario.number(TASTE_RATIO))
                        : 0)
            .toArray();
    buyers.set(
        place,
        new Buyer(
            values,
            budgetShare * random.logUniform(2) * StatUtils.max(values),
            Math.min(markets.length, scenario.count(REACHED))));
    clock.after(
        Math.max(1, meanStay * job.duration()), () -> fill(place, meanStay, budgetShare, clock));
  }

  List<Buyer> buyers() {
    return List.copyOf(buyers);
  }
}
