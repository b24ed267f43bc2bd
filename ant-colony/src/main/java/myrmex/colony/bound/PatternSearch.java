package myrmex.colony.bound;

import java.util.Arrays;
import java.util.SplittableRandom;
import myrmex.colony.bound.ColumnGeneration.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * The bound and the search for machines that come in a few types. It works on patterns, which are
 * the sets of tasks that fit a type, so it never tells identical machines apart.
 */
final class PatternSearch {
  private static final int MOST_TASKS = 5_000;
  private static final int MOST_TYPES = 16;

  /** A few dense inverses of this order are alive at a time. */
  private static final int MOST_ROWS = 800;

  /** An LP of this many rows takes some tenths of a second, so the first grid has no more. */
  private static final int QUICK_ROWS = 300;

  private static final long FIRST_EFFORT = 500_000;
  private static final long MOST_EFFORT = 1L << 50;

  private final Instance instance;
  private final Bracket bracket;
  private final WorkMeter meter;
  private final SplittableRandom random;
  private final PairAnnealing annealing;

  /** What the complete search prunes by. */
  private long[] prices;

  private PatternSearch(Instance instance, Bracket bracket, long seed) {
    this.instance = instance;
    this.bracket = bracket;
    meter = new WorkMeter(bracket);
    random = new SplittableRandom(seed);
    annealing = new PairAnnealing(instance, bracket, meter, random);
    prices = instance.time()[0].clone();
    for (long[] time : instance.time()) {
      for (int task = 0; task < time.length; task++) {
        prices[task] = Math.min(prices[task], time[task]);
      }
    }
  }

  static boolean suits(Instance instance) {
    long machines = Arrays.stream(instance.machines()).asLongStream().sum();
    return instance.tasks() <= MOST_TASKS
        && instance.types() <= MOST_TYPES
        && machines >= 2L * instance.types()
        && machines <= 4 * MOST_TASKS
        && Arrays.stream(instance.machines()).allMatch(count -> count > 0);
  }

  /** Raises the bound, and finds the schedules that the LP or the complete search lead to. */
  static void prove(Instance instance, Bracket bracket, long seed) {
    new PatternSearch(instance, bracket, seed).prove();
  }

  /** Looks for better schedules until the budget ends. */
  static void improve(Instance instance, Bracket bracket, long seed) {
    PatternSearch search = new PatternSearch(instance, bracket, seed);
    for (long effort = FIRST_EFFORT; search.meter.running(); ) {
      search.anneal(bracket.best(), effort);
      effort = Math.min(effort + effort / 3, MOST_EFFORT);
    }
  }

  /** The gap sets the scale of the temperature, and runs differ since none suits all instances. */
  private void anneal(int[] from, long effort) {
    double gap = (double) (bracket.upper() - bracket.lower());
    double hot = Math.max(1, gap * StrictMath.pow(0.1, random.nextDouble()));
    annealing.run(from, hot, Math.max(0.1, hot / 300), effort);
  }

  /** Each round refines the LP's grid if it can, dives and searches, with twice the last effort. */
  private void prove() {
    if (instance.types() == 1) {
      CountingBound.raise(instance, bracket, meter);
    }
    long resolution = Math.max(512, 100_000 / Math.max(1, instance.tasks() * instance.types()));
    TaskGroups grid = grid(resolution, QUICK_ROWS);
    while (grid == null && resolution > 16 && meter.running()) {
      resolution /= 2;
      grid = grid(resolution, resolution > 64 ? QUICK_ROWS : MOST_ROWS);
    }
    ColumnGeneration fitting = null;
    for (long effort = 8 * FIRST_EFFORT; meter.running(); ) {
      if (grid != null) {
        fitting = bisect(grid);
        resolution *= 4;
        grid = grid.unit > 1 ? grid(resolution, MOST_ROWS) : null;
      }
      if (fitting == null) {
        anneal(bracket.best(), effort);
      } else {
        int[] schedule = fitting.dive(effort, random);
        bracket.offer(schedule);
        anneal(schedule, effort / 2);
        if (fitting.solve(true) == Outcome.FITS) {
          prices = fitting.prices();
        }
      }
      search(effort);
      effort = Math.min(2 * effort, MOST_EFFORT);
    }
  }

  /** Groups in which a trial has about this many units, or null if their LP is too large. */
  private @Nullable TaskGroups grid(long resolution, int mostRows) {
    long top = Math.max(0, longestTrial());
    TaskGroups groups =
        new TaskGroups(instance, top < 4 * resolution ? 1 : top / resolution, top, meter);
    boolean small = groups.size() <= mostRows && top / groups.unit <= PriceTable.mostRoom(groups);
    return small ? groups : null;
  }

  private long longestTrial() {
    return Math.min(bracket.upper() - 1, Instance.LONGEST);
  }

  /** Excludes the capacities that the LP can, and returns the LP of the least that fits. */
  private @Nullable ColumnGeneration bisect(TaskGroups groups) {
    long unit = groups.unit;
    long top = longestTrial() / unit;
    long low =
        Math.max(bracket.lower() / unit, Arrays.stream(groups.shortestTimes()).max().orElse(0));
    if (low > top || groups.size() == 0) {
      return null;
    }
    PriceTable table = new PriceTable(groups, top, 0, meter);
    ColumnGeneration excluded = new ColumnGeneration(groups, table, low, meter);
    ColumnGeneration fitting = null;
    long high = top;
    for (int round = 0; meter.running(); round++) {
      low = Math.max(low, bracket.lower() / unit);
      high = Math.min(high, longestTrial() / unit);
      if (low > high) {
        break;
      }
      // Most often the bound or the best schedule is optimal already, so the ends come first.
      long capacity = round == 0 ? low : round == 1 ? high : (low + high) / 2;
      ColumnGeneration lp = new ColumnGeneration(excluded, capacity);
      Outcome outcome = lp.solve(false);
      if (outcome == Outcome.EXCLUDED) {
        prices = lp.prices();
        bracket.excludeByPrices(Math.min(capacity * unit + unit - 1, Instance.LONGEST), prices);
        excluded = lp;
        low = capacity + 1;
      } else {
        fitting = outcome == Outcome.FITS ? lp : fitting;
        high = capacity - 1;
      }
    }
    return fitting;
  }

  /** Tries by turns the longest open trial, which may end the proof, and the middle one. */
  private void search(long effort) {
    if (instance.tasks() > BinCompletion.MOST_TASKS) {
      return;
    }
    long end = meter.total() + 2 * effort;
    for (int round = 0; meter.running() && meter.total() < end; round++) {
      long top = longestTrial();
      long trial = round % 2 == 0 ? top : bracket.lower() + (top - bracket.lower()) / 2;
      if (top < bracket.lower()) {
        return;
      }
      if (!new BinCompletion(instance, trial, prices, bracket, meter).run(effort)
          && top == bracket.lower()) {
        return;
      }
    }
  }
}
