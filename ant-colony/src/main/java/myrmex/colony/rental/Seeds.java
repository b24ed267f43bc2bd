package myrmex.colony.rental;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import myrmex.colony.Indices;
import myrmex.colony.Mechanism;
import org.jspecify.annotations.Nullable;

/** The first plan for a deadline: the best of a few greedy ones, within a fixed amount of work. */
final class Seeds {
  /** More independent tasks than this are listed only if filling VMs fails. */
  private static final int MOST_LISTED = 2_000;

  private static final int MOST_PASSES = 12;

  private final Terms terms;
  private final AreaPrices prices;
  private final Planner planner;
  private final int[] order;
  private final long mostSteps;
  private final boolean goesBack;
  private Plan best;

  private Seeds(Market market, long mostSteps) {
    terms = market.terms();
    prices = market.prices();
    this.mostSteps = mostSteps;
    goesBack = market.goesBack();
    planner = new Planner(terms, prices);
    order = Orders.byRank(terms);
    best = planner.forward(order, Rule.earliest(terms));
  }

  /** The cheapest that meets the deadline, or else the shortest. */
  static Plan best(Market market, long steps) {
    boolean seeding = market.tactics().uses(Mechanism.SEEDING);
    Plan filled = seeding ? filled(market, steps) : null;
    if (filled != null && market.terms().tasks() > MOST_LISTED) {
      return filled;
    }
    Plan listed = listed(market, seeding ? steps : 0);
    return filled == null ? listed : market.terms().better(filled, listed);
  }

  /** Likewise, but none if filling VMs fails for many tasks. */
  static Optional<Plan> quick(Market market, long steps) {
    return market.bag() != null && market.terms().tasks() > MOST_LISTED
        ? Optional.ofNullable(filled(market, steps))
        : Optional.of(best(market, steps));
  }

  /** VM by VM, for independent tasks. */
  private static @Nullable Plan filled(Market market, long steps) {
    Bag bag = market.bag();
    if (bag == null) {
      return null;
    }
    Trails trails = Trails.blank(market);
    Ant ant = new FillingAnt(market, bag, trails, new SplittableRandom(0));
    for (int pass = 0; pass < MOST_PASSES && Double.isInfinite(ant.leastCost()); pass++) {
      if (pass < 2 || ant.steps() < 4 * steps) {
        ant.move(trails, 1, () -> false);
      }
    }
    return Double.isFinite(ant.leastCost()) ? ant.best() : null;
  }

  /** With no steps, it is the plan in which each task ends as early as it can. */
  private static Plan listed(Market market, long steps) {
    Seeds seeds = new Seeds(market, steps);
    seeds.rentAsTheProgrammeDoes();
    seeds.aimAtTargets(0.5);
    seeds.rentOneType();
    seeds.aimAtTargets(0.05);
    seeds.aimAtTargets(1);
    return seeds.best;
  }

  /** The programme's VMs, and ever more of them until they meet the deadline. */
  private void rentAsTheProgrammeDoes() {
    int[] last = {};
    for (double more = 0.02; more < 8; more *= 2) {
      double scale = (1 + more) / terms.deadline();
      int[] quota = new int[terms.types()];
      Arrays.setAll(quota, type -> (int) Math.ceil(prices.hours()[type] * scale - 0.01));
      if (!Arrays.equals(quota, last) && meets(Rule.earliest(quota))) {
        return;
      }
      last = quota;
    }
  }

  /** For each type, the fewest VMs that meet the deadline. */
  private void rentOneType() {
    for (int type : Indices.sortedBy(terms.types(), own -> -prices.hours()[own])) {
      int fewest = 1;
      int enough = Math.min(terms.quota(type), terms.tasks());
      for (int vms = enough;
          fewest <= enough && planner.steps() < mostSteps;
          vms = (fewest + enough) / 2) {
        int[] quota = new int[terms.types()];
        quota[type] = vms;
        if (meets(Rule.earliest(quota))) {
          enough = vms - 1;
        } else {
          fewest = vms + 1;
        }
      }
    }
  }

  /** Shares the slack among the tasks of each path, and finds the latest horizon that works. */
  private void aimAtTargets(double myopia) {
    double path = terms.criticalPath();
    double early = 0;
    double late = terms.deadline();
    double horizon = late;
    for (int halving = 0; halving < 6 && early < late; halving++) {
      if (meets(Rule.earliest(terms).by(horizon, path > 0 ? horizon / path : 1, myopia))) {
        early = horizon;
      } else {
        late = horizon;
      }
      horizon = (early + late) / 2;
    }
  }

  private boolean meets(Rule rule) {
    if (planner.steps() >= mostSteps) {
      return false;
    }
    Plan plan = planner.forward(order, rule);
    best = terms.better(best, plan);
    if (terms.isLate(plan.makespan())) {
      return false;
    }
    if (goesBack) {
      best = terms.better(best, planner.backward(true));
    }
    return true;
  }
}
