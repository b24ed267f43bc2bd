package myrmex.colony.rental;

import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import myrmex.colony.Mechanism;
import myrmex.colony.Workload;

/**
 * An ant for any workload. It anneals an order of the tasks and a VM for each, which the {@link
 * Planner} turns into a timeline. A plan may be late, at a price that rises while it stays so.
 */
final class AnnealingAnt implements Ant {
  private static final double FIRST_PENALTY = 4;

  private final Market market;
  private final Terms terms;
  private final Workload workload;
  private final SplittableRandom random;
  private final Planner planner;
  private final int[] byRank;
  private final boolean goesBack;
  private Plan best;
  private int[] order = {};
  private int[] machineOf = {};
  private double cost;
  private double lateness;

  /** The share of the cost that it is worth to be late by a whole deadline. */
  private double penalty = FIRST_PENALTY;

  AnnealingAnt(Market market, Plan plan, SplittableRandom random) {
    this.market = market;
    this.random = random;
    terms = market.terms();
    workload = terms.workload();
    planner = new Planner(terms, market.prices());
    byRank = Orders.byRank(terms);
    goesBack = market.goesBack();
    best = plan;
  }

  @Override
  public void adopt(Plan plan) {
    best = plan;
    order = Orders.byStart(terms, plan.timeline());
    machineOf = plan.timeline().assignment();
    cost = plan.cost();
    lateness = 0;
  }

  @Override
  public void move(Trails trails, double heat, BooleanSupplier stop) {
    Change change = new Change(market, trails, random, order, machineOf);
    // On many tasks there is time for few moves, so they are large ones.
    boolean isLarge = random.nextDouble() < Math.min(0.9, 0.1 + terms.tasks() / 3000.0);
    if (isLarge) {
      change.ofRental(byRank);
    } else {
      change.ofTasks();
    }
    Plan plan = planner.forward(change.order, change.wanted, change.rule, stop);
    if (plan == null) {
      return;
    }
    double nextLateness = planner.rental().lateness();
    double nextCost = planner.rental().gradedCost();
    best = terms.better(best, plan);
    double temperature = best.cost() * heat * heat * 0.3 / (terms.tasks() + 10);
    double allowed =
        cost
            + penalty * best.cost() * (lateness - nextLateness)
            - temperature * StrictMath.log(1 - random.nextDouble());
    if (goesBack && planner.rental().costIfNeverIdle() <= allowed) {
      best = terms.better(best, planner.backward(random.nextInt(8) > 0 || nextLateness > 0));
      nextCost = Math.min(nextCost, planner.rental().gradedCost());
    }
    if (nextCost <= allowed) {
      machineOf = plan.timeline().assignment();
      order = change.order;
      cost = nextCost;
      lateness = nextLateness;
    }
    if (market.tactics().uses(Mechanism.PRICES)) {
      double pace = Math.min(0.05, 2e-3 + 1e-5 * workload.tasks());
      penalty = Math.max(0.3, Math.min(1e4, penalty * (lateness > 0 ? 1 + pace : 1 - pace)));
    }
  }

  @Override
  public Plan best() {
    return best;
  }

  @Override
  public double leastCost() {
    return best.cost();
  }

  @Override
  public long steps() {
    return planner.steps();
  }
}
