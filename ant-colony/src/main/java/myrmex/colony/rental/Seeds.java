package myrmex.colony.rental;

import java.util.Arrays;
import myrmex.colony.Indices;

/**
 * The first plans for a deadline: list schedules under a few rules, within a fixed amount of work.
 */
final class Seeds {
  private final Terms terms;
  private final AreaPrices prices;
  private final Planner planner;
  private final int[] order;
  private final long mostSteps;
  private final boolean goesBack;
  private Plan best;

  private Seeds(Terms terms, AreaPrices prices, long mostSteps, boolean goesBack) {
    this.terms = terms;
    this.prices = prices;
    this.mostSteps = mostSteps;
    this.goesBack = goesBack && !terms.isBag();
    planner = new Planner(terms, prices);
    order = Orders.byRank(terms);
    best = planner.forward(order, Rule.earliest(terms));
  }

  /** With no steps, it is the plan in which each task ends as early as it can. */
  static Plan best(Terms terms, AreaPrices prices, long mostSteps, boolean goesBack) {
    Seeds seeds = new Seeds(terms, prices, mostSteps, goesBack);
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
