package myrmex.colony.order;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.colony.Mechanism;

/** Plans a queue again and again. Each search begins with the plan and the trails of the last. */
public final class OrderSearch {
  private static final int ANTS = 8;

  /** Jobs that make fewer ordered pairs than this get that share of the steps. */
  private static final int ENOUGH_PAIRS = 32;

  private final SplittableRandom random;
  private final int steps;
  private final Set<Mechanism> without;
  private final Trails trails = new Trails();
  private double[] lastStartS = new double[0];

  /** A step is one ant's order. A search takes so many, or fewer for a few jobs. */
  public OrderSearch(long seed, int steps, Set<Mechanism> without) {
    this.random = new SplittableRandom(seed);
    this.steps = steps;
    this.without = Set.copyOf(without);
  }

  /** For each claim, the seconds until it should start. */
  public double[] plan(FreeCores free, List<Claim> waiting) {
    Claim[] claims = waiting.toArray(Claim[]::new);
    Plan plan = new Plan(free, claims);
    plan.offer(lastOrder(claims, trails.carryOver(claims, uses(Mechanism.NEIGHBOURS))));
    if (uses(Mechanism.SEEDING)) {
      plan.offer(MinMinOrder.of(free, claims));
    }
    OrderAnt ant = new OrderAnt(plan, trails, random);
    long budget =
        Math.min(steps, (long) steps * claims.length * (claims.length - 1) / ENOUGH_PAIRS);
    for (int step = 0; step < budget; step++) {
      if (step % ANTS == 0) {
        trails.reinforce(plan.order);
      }
      boolean backward = step % 2 == 1 && uses(Mechanism.BIDIRECTIONAL);
      if (backward) {
        ant.walkBackward();
      } else {
        ant.walkForward();
      }
      double cost = plan.offer(ant.order);
      trails.visit(ant.order, 1f / ANTS);
      if (backward) {
        trails.raise(ant.order, cost > 0 ? plan.cost() / cost : 1);
      }
    }
    lastStartS = plan.startS;
    return plan.startS.clone();
  }

  private boolean uses(Mechanism mechanism) {
    return !without.contains(mechanism);
  }

  /** The jobs that the last plan lacks come at the end, oldest first. */
  private int[] lastOrder(Claim[] claims, int[] before) {
    double[] startS =
        IntStream.of(before)
            .mapToDouble(job -> job == Trails.NEST ? Double.POSITIVE_INFINITY : lastStartS[job])
            .toArray();
    int[] order = IntStream.range(0, claims.length).toArray();
    IntArrays.stableSort(
        order,
        (a, b) ->
            startS[a] == startS[b]
                ? Integer.compare(claims[a].key(), claims[b].key())
                : Double.compare(startS[a], startS[b]));
    return order;
  }
}
