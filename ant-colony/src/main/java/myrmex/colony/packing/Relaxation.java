package myrmex.colony.packing;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.PivotSelectionRule;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Linear conditions on the mix of any placement: its number of hosts of each type.
 *
 * @param fewest hosts of each type
 */
record Relaxation(List<Need> needs, int[] fewest, int[] most) implements Serializable {
  private static final int MOST_BRANCHINGS = 200;

  /** With many types there are fewer branchings, since a tableau grows as their square. */
  private static final int MOST_CELLS = 20_000;

  private static final double WHOLE = 1e-6;

  /** A need that is met to this share is missed only by rounding. */
  private static final double ENOUGH = 1 - Demands.ROUNDING / 10;

  /** Each host gives so much, by its type, and all together must give the total. */
  record Need(double[] perHost, double total) implements Serializable {
    /** What a mix gives, as a share of the total. */
    double met(double[] mix) {
      double given = 0;
      for (int type = 0; type < mix.length; type++) {
        given += mix[type] * perHost[type];
      }
      return given / total;
    }
  }

  /**
   * No mix that meets the needs costs less than the bound.
   *
   * @param mix one that meets them. It costs the bound, unless branching was cut short.
   */
  record Least(double bound, int[] mix) implements Serializable {}

  private record Node(double bound, double[] mix, int[] fewest, int[] most, int depth) {}

  /**
   * Gives the least share that a mix meets of any need, or 0 if no placement can have that mix. It
   * is quick for mixes that differ from {@code base} in few types.
   */
  ToDoubleFunction<int[]> headroomNear(int[] base) {
    double[] hosts = reals(base);
    double[] met = needs.stream().mapToDouble(need -> need.met(hosts)).toArray();
    return mix -> {
      if (IntStream.range(0, mix.length)
          .anyMatch(type -> mix[type] < fewest[type] || mix[type] > most[type])) {
        return 0;
      }
      int[] changed =
          IntStream.range(0, mix.length).filter(type -> mix[type] != base[type]).toArray();
      double least = Double.POSITIVE_INFINITY;
      for (int place = 0; place < met.length && least >= ENOUGH; place++) {
        Need need = needs.get(place);
        double share = met[place];
        for (int type : changed) {
          share += (mix[type] - base[type]) * need.perHost[type] / need.total;
        }
        least = Math.min(least, share);
      }
      return least >= ENOUGH ? least : 0;
    };
  }

  /** No placement has a mix that this refuses. */
  boolean admits(int[] mix) {
    return headroomNear(mix).applyAsDouble(mix) > 0;
  }

  /** A cheap mix that meets each need so many times over, as far as there are hosts. */
  int[] withHeadroom(double times, double[] costs) {
    double[] all = reals(most);
    List<Need> larger =
        needs.stream()
            .map(need -> new Need(need.perHost, need.total * Math.min(times, need.met(all))))
            .toList();
    return new Relaxation(larger, fewest, most).least(costs, 0).mix;
  }

  /** By branch and bound, best first. The relaxation must admit {@link #most}. */
  Least least(double[] costs) {
    return least(costs, Math.min(MOST_BRANCHINGS, MOST_CELLS / (costs.length * costs.length)));
  }

  private Least least(double[] costs, int mostBranchings) {
    if (costs.length == 1) {
      int hosts = fewest[0];
      for (Need need : needs) {
        hosts = Math.max(hosts, (int) Math.ceil(ENOUGH * need.total / need.perHost[0]));
      }
      return new Least(hosts * costs[0], new int[] {hosts});
    }
    List<Need> active = new ArrayList<>();
    PriorityQueue<Node> open =
        new PriorityQueue<>(
            Comparator.comparingDouble(Node::bound).thenComparingInt(node -> -node.depth));
    open.add(solve(costs, fewest, most, 0, active));
    for (int branchings = 0; ; branchings++) {
      Node node = open.remove();
      double[] fraction = Arrays.stream(node.mix).map(x -> Math.abs(x - Math.rint(x))).toArray();
      int[] up = Arrays.stream(node.mix).mapToInt(x -> (int) Math.ceil(x - WHOLE)).toArray();
      if (StatUtils.max(fraction) <= WHOLE) {
        return new Least(MathArrays.linearCombination(costs, reals(up)), up);
      }
      if (branchings == mostBranchings) {
        return new Least(node.bound, up);
      }
      int type = QuantisedDemands.descendingOrder(fraction)[0];
      int[] raised = node.fewest.clone();
      raised[type] = up[type];
      open.add(solve(costs, raised, node.most, node.depth + 1, active));
      int[] lowered = node.most.clone();
      lowered[type] = up[type] - 1;
      if (admits(lowered)) {
        open.add(solve(costs, node.fewest, lowered, node.depth + 1, active));
      }
    }
  }

  /** Few needs bind, so each joins the active ones only when a solution misses it. */
  private Node solve(double[] costs, int[] low, int[] high, int depth, List<Need> active) {
    while (true) {
      double[] mix = simplex(costs, low, high, active);
      Need worst = Collections.min(needs, Comparator.comparingDouble(need -> need.met(mix)));
      if (worst.met(mix) >= 1 - Demands.ROUNDING || active.contains(worst)) {
        double bound = MathArrays.linearCombination(costs, mix) - WHOLE * StatUtils.max(costs);
        boolean whole = Arrays.stream(costs).allMatch(cost -> cost == Math.rint(cost));
        return new Node(whole ? Math.ceil(bound) : bound, mix, low, high, depth);
      }
      active.add(worst);
    }
  }

  /** Its variables are the hosts that are left out of {@code high}, so that 0 is feasible. */
  private static double[] simplex(double[] costs, int[] low, int[] high, List<Need> active) {
    List<LinearConstraint> rows = new ArrayList<>();
    for (int type = 0; type < costs.length; type++) {
      double[] only = new double[costs.length];
      only[type] = 1;
      rows.add(new LinearConstraint(only, Relationship.LEQ, high[type] - low[type]));
    }
    for (Need need : active) {
      double scale = 1 / StatUtils.max(need.perHost);
      rows.add(
          new LinearConstraint(
              MathArrays.scale(scale, need.perHost),
              Relationship.LEQ,
              Math.max(0, (need.met(reals(high)) - 1) * need.total * scale)));
    }
    double[] leftOut =
        new SimplexSolver(1e-11, 10, 1e-12)
            .optimize(
                new LinearObjectiveFunction(MathArrays.scale(1 / StatUtils.max(costs), costs), 0),
                new LinearConstraintSet(rows),
                GoalType.MAXIMIZE,
                new NonNegativeConstraint(true),
                PivotSelectionRule.BLAND)
            .getPoint();
    return MathArrays.ebeSubtract(reals(high), leftOut);
  }

  private static double[] reals(int[] mix) {
    double[] reals = new double[mix.length];
    for (int type = 0; type < mix.length; type++) {
      reals[type] = mix[type];
    }
    return reals;
  }
}
