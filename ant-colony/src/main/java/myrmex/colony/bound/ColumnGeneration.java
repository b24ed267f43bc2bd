package myrmex.colony.bound;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.bound.PatternSimplex.Use;
import myrmex.colony.bound.TaskGroups.Pattern;

/** Gilmore and Gomory's pattern LP at one capacity: its prices, and schedules by diving. */
final class ColumnGeneration {
  enum Outcome {
    /** The table's prices prove, in whole numbers, that the tasks do not fit. */
    EXCLUDED,
    /** They seem to fit if machines may be split. */
    FITS,
    UNDECIDED
  }

  private static final double SMOOTHING = 0.8;

  /** In the groups' units. */
  private final long capacity;

  private final TaskGroups groups;
  private final PriceTable table;
  private final PatternSimplex simplex;
  private final WorkMeter meter;
  private final int[] tasksLeft;
  private final int[] machinesLeft;

  /** The prices that came nearest to a proof. */
  private int[] centre;

  /** Every task must fit some type. */
  ColumnGeneration(TaskGroups groups, PriceTable table, long capacity, WorkMeter meter) {
    this.groups = groups;
    this.table = table;
    this.capacity = capacity;
    this.meter = meter;
    simplex = new PatternSimplex(groups, meter);
    tasksLeft = groups.count.clone();
    machinesLeft = groups.instance.machines().clone();
    table.fill(groups.plainPrices(capacity, meter), tasksLeft, capacity);
    centre = table.price.clone();
  }

  /** Goes on from the LP of a capacity that is no larger, whose patterns therefore all fit. */
  ColumnGeneration(ColumnGeneration from, long capacity) {
    this.capacity = capacity;
    groups = from.groups;
    table = from.table;
    meter = from.meter;
    simplex = new PatternSimplex(from.simplex);
    tasksLeft = groups.count.clone();
    machinesLeft = groups.instance.machines().clone();
    centre = from.centre;
  }

  /** The best prices so far, by task: after {@link Outcome#EXCLUDED}, the proof. */
  long[] prices() {
    return groups.pricesByTask(centre);
  }

  /** Generates patterns until the outcome is known, or if asked, until the prices are optimal. */
  Outcome solve(boolean toOptimum) {
    long leastSurplus = Long.MAX_VALUE;
    // Wentges's smoothing: the duals swing widely, so pricing is done near the best so far.
    double smoothing = 1;
    while (simplex.optimise()) {
      boolean fits = simplex.shortfall() <= 0;
      if (fits && !toOptimum) {
        return Outcome.FITS;
      }
      table.fill(blend(smoothing), tasksLeft, capacity);
      long surplus = table.surplus(machinesLeft);
      if (surplus < leastSurplus) {
        leastSurplus = surplus;
        centre = table.price.clone();
      }
      if (surplus < 0) {
        return Outcome.EXCLUDED;
      }
      if (addPatterns() || smoothing == 1) {
        smoothing = SMOOTHING;
      } else if (smoothing > 0) {
        smoothing = Math.max(0, smoothing - 0.3);
      } else {
        return fits ? Outcome.FITS : Outcome.UNDECIDED;
      }
    }
    return Outcome.UNDECIDED;
  }

  private double[] blend(double smoothing) {
    double centreSum = Double.MIN_NORMAL;
    double dualSum = Double.MIN_NORMAL;
    for (int group = 0; group < centre.length; group++) {
      centreSum += (double) centre[group] * tasksLeft[group];
      dualSum += simplex.price(group) * tasksLeft[group];
    }
    double[] worth = new double[centre.length];
    for (int group = 0; group < centre.length; group++) {
      if (tasksLeft[group] > 0) {
        worth[group] =
            smoothing * centre[group] / centreSum
                + (1 - smoothing) * simplex.price(group) / dualSum;
      }
    }
    return worth;
  }

  private boolean addPatterns() {
    simplex.trimPool();
    boolean added = false;
    for (int type = 0; type < machinesLeft.length; type++) {
      for (int group = 0; group < tasksLeft.length; group++) {
        if (tasksLeft[group] > 0 && groups.time[type][group] <= capacity) {
          added |= simplex.offer(table.bestPattern(type, group));
        }
      }
    }
    return added;
  }

  /**
   * Gives one machine after another a pattern that the LP uses much, and solves for the rest. Where
   * the rest no longer fits, it takes some back: few at first, and more as failures mount.
   *
   * @return a schedule from the most patterns reached, which may exceed the capacity
   */
  int[] dive(long work, SplittableRandom random) {
    return groups.schedule(new ColumnGeneration(this, capacity).fixAll(work, random));
  }

  private List<Pattern> fixAll(long work, SplittableRandom random) {
    long end = meter.total() + work;
    List<Pattern> fixed = new ArrayList<>();
    List<Pattern> deepest = List.of();
    int failures = 0;
    while (meter.running() && (failures == 0 || meter.total() < end)) {
      if (solve(false) == Outcome.FITS) {
        if (!fixNext(fixed, failures == 0 ? 0 : 1, random)) {
          return fixed;
        }
      } else if (fixed.isEmpty()) {
        break;
      } else {
        if (fixed.size() > deepest.size()) {
          deepest = List.copyOf(fixed);
        }
        failures++;
        for (int undo = 4 * Integer.lowestOneBit(failures); undo > 0 && !fixed.isEmpty(); undo--) {
          take(fixed.remove(fixed.size() - 1), -1);
        }
      }
      simplex.setDemand(tasksLeft, machinesLeft);
    }
    return fixed.size() > deepest.size() ? fixed : deepest;
  }

  /** Fixes one pattern; false if none is of any use. */
  private boolean fixNext(List<Pattern> fixed, double noise, SplittableRandom random) {
    Pattern chosen = null;
    double most = 0;
    for (Use use : simplex.solution()) {
      double score = Math.min(1, use.machines()) + noise * random.nextDouble();
      if (score > most && machinesLeft[use.pattern().type()] > 0) {
        Pattern needed = withTasksLeft(use.pattern());
        if (needed.groups().length > 0) {
          most = score;
          chosen = needed;
        }
      }
    }
    meter.add(30L * tasksLeft.length);
    if (chosen != null) {
      take(chosen, 1);
      fixed.add(chosen);
    }
    return chosen != null;
  }

  /** Where a group has run out, the next task left that is no longer takes its place. */
  private Pattern withTasksLeft(Pattern pattern) {
    long[] time = groups.time[pattern.type()];
    IntArrayList held = new IntArrayList();
    for (int slot : pattern.groups()) {
      int group = slot;
      while (group < time.length && (tasksLeft[group] == 0 || time[group] > time[slot])) {
        group++;
      }
      if (group < time.length) {
        tasksLeft[group]--;
        held.add(group);
      }
    }
    for (int i = 0; i < held.size(); i++) {
      tasksLeft[held.getInt(i)]++;
    }
    return new Pattern(pattern.type(), held.toIntArray());
  }

  private void take(Pattern pattern, int times) {
    machinesLeft[pattern.type()] -= times;
    for (int group : pattern.groups()) {
      tasksLeft[group] -= times;
    }
  }
}
