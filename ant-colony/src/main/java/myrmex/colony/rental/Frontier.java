package myrmex.colony.rental;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import myrmex.colony.Budget;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Tactics;

/** What waiting saves: cheap timelines for a series of deadlines, from the shortest on. */
public final class Frontier {
  /** The part of the search's budget that {@link #cheapened} takes on top of it. */
  private static final double SHARE_OF_SHORTEST = 0.1;

  /** Likewise for {@link #from}. */
  private static final double SHARE_OF_OTHERS = 0.2;

  private static final int POINTS = 8;
  private static final int MOST_TRIALS = 14;

  /** So many deadlines get a first plan even if the time is up. */
  private static final int LEAST_TRIALS = 6;

  /** A cost within this factor of the least at any deadline ends the series. */
  private static final double FLAT = 1.02;

  private static final long SEED_STEPS = 300_000;

  /**
   * A checked timeline.
   *
   * @param costBound no timeline that is at most as long costs less
   */
  public record Point(Timeline timeline, double makespan, double cost, double costBound) {}

  private record Trial(Plan plan, Bound bound) {}

  private final Terms terms;
  private final Tactics tactics;
  private final Budget budget;
  private final long seed;
  private final int cores;

  /** For VMs that are paid in whole periods, after a search with this budget. */
  public Frontier(
      Workload workload, double period, Tactics tactics, Budget budget, long seed, int cores) {
    terms = Terms.of(workload, 0, period);
    this.tactics = tactics;
    this.budget = budget;
    this.seed = seed;
    this.cores = cores;
  }

  /** A timeline that is no longer and no dearer than this one. */
  public Timeline cheapened(Timeline timeline) throws InterruptedException {
    Plan plan = terms.priced(timeline);
    double deadline = plan.makespan() * plan.makespan() / Deadlines.latest(plan.makespan());
    if (!(deadline > 0 && deadline < Double.POSITIVE_INFINITY)) {
      return timeline;
    }
    // The deadline whose tolerance ends at the makespan.
    while (Deadlines.isLate(plan.makespan(), deadline)) {
      deadline = Math.nextUp(deadline);
    }
    Plan cheaper = attempt(deadline, plan, SHARE_OF_SHORTEST, 0).plan;
    return cheaper.makespan() <= plan.makespan() ? cheaper.timeline() : timeline;
  }

  /** Points by rising makespan and falling cost. */
  public List<Point> from(Timeline shortest) throws InterruptedException {
    long began = System.nanoTime();
    Plan first = terms.priced(shortest);
    NavigableMap<Double, Trial> trials = new TreeMap<>();
    trials.put(first.makespan(), new Trial(first, boundAt(first.makespan())));
    double farthest = oneByOne();
    double floor = boundAt(farthest).value();
    for (int count = 0; count < MOST_TRIALS && points(trials).size() < POINTS; count++) {
      double left = SHARE_OF_OTHERS;
      if (budget.isTimed()) {
        left -= (double) (System.nanoTime() - began) / budget.time().toNanos();
      }
      double deadline =
          isFarEnough(trials, floor, farthest)
              ? middleOfWidestGap(trials)
              : Math.min(farthest, trials.lastKey() * (count < 2 ? 1.5 : count < 4 ? 3 : 8));
      if (!(deadline > first.makespan()) || (left <= 0 && count >= LEAST_TRIALS)) {
        break;
      }
      double share = budget.isTimed() ? left / Math.max(2, POINTS + 1 - count) : left / POINTS;
      Plan known =
          trials.values().stream()
              .map(Trial::plan)
              .reduce(terms.within(deadline)::better)
              .orElseThrow();
      trials.put(deadline, attempt(deadline, known, share, count + 1));
    }
    List<Point> points = new ArrayList<>();
    List<Map.Entry<Double, Trial>> kept = points(trials);
    for (int i = kept.size() - 1; i >= 0; i--) {
      // What bounds a longer timeline bounds a shorter one too.
      double later = points.isEmpty() ? 0 : points.get(0).costBound;
      points.add(0, pointOf(kept.get(i).getKey(), kept.get(i).getValue(), later));
    }
    return points;
  }

  /** By then, one VM of any type has run all tasks that fit it. */
  private double oneByOne() {
    double total = terms.criticalPath();
    for (int task = 0; task < terms.tasks(); task++) {
      double slowest = 0;
      for (int type = 0; type < terms.types(); type++) {
        double time = terms.problem().timeOnType(task, type);
        slowest = Double.isFinite(time) ? Math.max(slowest, time) : slowest;
      }
      total += slowest;
    }
    return Math.max(total, terms.period());
  }

  /** Whether a later deadline can save next to nothing, or the last one saved nothing. */
  private static boolean isFarEnough(
      NavigableMap<Double, Trial> trials, double floor, double farthest) {
    Trial last = trials.lastEntry().getValue();
    Map.Entry<Double, Trial> before = trials.lowerEntry(trials.lastKey());
    return trials.lastKey() >= farthest
        || last.plan.cost() <= FLAT * floor
        || (trials.size() >= LEAST_TRIALS
            && last.bound.value() <= FLAT * floor
            && FLAT * last.plan.cost() >= before.getValue().plan.cost());
  }

  /** Where the most is to be saved over the widest range of makespans; 0 if nowhere. */
  private static double middleOfWidestGap(NavigableMap<Double, Trial> trials) {
    double middle = 0;
    double widest = 0;
    for (Map.Entry<Double, Trial> later : trials.tailMap(trials.firstKey(), false).entrySet()) {
      Map.Entry<Double, Trial> earlier = trials.lowerEntry(later.getKey());
      double ratio = Math.sqrt(later.getValue().plan.makespan() / earlier.getKey());
      double saving = 1 - later.getValue().plan.cost() / earlier.getValue().plan.cost();
      if (ratio > 1.005 && (ratio - 1) * saving > widest) {
        widest = (ratio - 1) * saving;
        middle = earlier.getKey() * ratio;
      }
    }
    return middle;
  }

  private Trial attempt(double deadline, Plan known, double share, int number)
      throws InterruptedException {
    long began = System.nanoTime();
    Terms within = terms.within(deadline);
    AreaPrices prices = AreaPrices.of(within);
    Bound bound = CostBound.of(within, prices);
    double enough = bound.value() * (1 + RentalColony.SAME);
    if (known.cost() <= enough) {
      return new Trial(known, bound);
    }
    Market market = Market.of(within, tactics, prices);
    Plan best =
        within.better(
            known,
            Seeds.quick(market, SEED_STEPS).map(Plan::timeline).map(within::priced).orElse(known));
    double steps = share * budget.steps() * budget.ants() * budget.rounds();
    Round round =
        budget.isTimed()
            ? new Round(seed, number, 1, (long) (share * budget.time().toNanos()), 0, 0)
            : new Round(seed, number, 1, 0, Math.max(1, (long) steps), 1);
    best = new Island(market, Trails.blank(market), best, round, began).run(0, cores, enough);
    TimelineCheck.faultOf(terms.workload(), best.timeline())
        .ifPresent(
            fault -> {
              throw new IllegalStateException("a cheaper timeline is not valid: " + fault);
            });
    return new Trial(best, bound);
  }

  private Bound boundAt(double deadline) {
    Terms within = terms.within(deadline);
    return CostBound.of(within, AreaPrices.of(within));
  }

  /** The trials that no other beats in both figures. */
  private static List<Map.Entry<Double, Trial>> points(NavigableMap<Double, Trial> trials) {
    List<Map.Entry<Double, Trial>> sorted = new ArrayList<>(trials.entrySet());
    sorted.sort(
        Map.Entry.comparingByValue(
            Comparator.comparing(
                Trial::plan,
                Comparator.comparingDouble(Plan::makespan).thenComparingDouble(Plan::cost))));
    List<Map.Entry<Double, Trial>> kept = new ArrayList<>();
    double least = Double.POSITIVE_INFINITY;
    for (Map.Entry<Double, Trial> entry : sorted) {
      if (entry.getValue().plan.cost() < least * (1 - Terms.ROUNDING)) {
        least = entry.getValue().plan.cost();
        kept.add(entry);
      }
    }
    return kept;
  }

  private Point pointOf(double deadline, Trial trial, double leastBound) {
    Plan plan = trial.plan;
    Bound bound =
        plan.makespan() < 0.98 * deadline ? trial.bound.max(boundAt(plan.makespan())) : trial.bound;
    return new Point(
        plan.timeline(),
        plan.makespan(),
        plan.cost(),
        Math.max(leastBound, RentalColony.met(bound, plan.cost()).value()));
  }
}
