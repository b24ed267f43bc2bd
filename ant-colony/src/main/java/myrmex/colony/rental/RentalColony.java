package myrmex.colony.rental;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import myrmex.colony.Goal;
import myrmex.colony.Improvement;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.graph.GraphColony;
import myrmex.colony.search.Round;
import myrmex.colony.shared.SharedColony;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.gpu.Device;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the cheapest timeline that meets a deadline. While none is known, the value is
 * infinite, the best timeline is the shortest, and a colony for the makespan shortens that.
 */
public final class RentalColony implements Colony {
  private static final long serialVersionUID = 1L;
  private static final long SEED_STEPS = 3_000_000;

  /** A cost this near its bound differs from it by rounding alone. */
  static final double SAME = 4 * Terms.ROUNDING;

  private final Market market;
  private final Terms terms;
  private final Standing start;

  /** Null if the first plan meets the deadline. */
  private final @Nullable Colony shortener;

  /**
   * Makes the first timeline and the bound.
   *
   * @throws BadInputException if no timeline can meet the deadline
   */
  public RentalColony(Workload workload, Goal goal, Tactics tactics) {
    terms = Terms.of(workload, goal.deadline(), goal.billingPeriod());
    Deadlines.requirePossible(terms.deadline(), terms.criticalPath());
    AreaPrices prices = AreaPrices.of(terms);
    market = Market.of(terms, tactics, prices);
    Plan first = terms.priced(Seeds.best(market, SEED_STEPS).timeline());
    shortener = terms.isLate(first.makespan()) ? shortener(workload, tactics) : null;
    if (shortener != null) {
      Deadlines.requirePossible(terms.deadline(), shortener.start().bound().value());
      first = terms.better(first, terms.priced(shortener.start().best()));
    }
    Bound bound = CostBound.of(terms, prices);
    if (terms.value(first) > bound.value() * (1 + SAME)) {
      bound = bound.max(CostBound.byFillings(terms));
    }
    if (tactics.exact()
        && terms.value(first) > bound.value() * (1 + SAME)
        && Subsets.isSmall(terms)) {
      Subsets subsets = new Subsets(terms);
      if (Double.isInfinite(subsets.cost())) {
        throw new BadInputException(
            "no schedule can meet the deadline of %s, as a complete search shows. Give a later one."
                .formatted(TypedNumber.format(terms.deadline())));
      }
      bound = bound.max(new Bound(subsets.cost() * (1 - Terms.ROUNDING), LowerBound.Source.SEARCH));
      if (TimelineCheck.faultOf(workload, subsets.timeline()).isEmpty()) {
        first = terms.better(first, terms.priced(subsets.timeline()));
      }
    }
    Trails trails = Trails.blank(market);
    if (tactics.uses(Mechanism.SEEDING)) {
      trails.learn(List.of(first), first);
    }
    start =
        standing(
            first,
            bound,
            trails.stored(shortener == null ? new float[0] : shortener.start().trails()));
  }

  private static Colony shortener(Workload workload, Tactics tactics) {
    return workload.hasDependencies()
        ? new GraphColony(workload, onCpu(tactics))
        : new SharedColony(workload, onCpu(tactics));
  }

  private static Tactics onCpu(Tactics tactics) {
    return new Tactics(tactics.mechanisms(), tactics.usesPheromone(), tactics.exact(), Device.CPU);
  }

  private Standing standing(Plan plan, Bound bound, float[] trails) {
    double value = terms.value(plan);
    return new Standing(plan.timeline(), value, met(bound, value), trails);
  }

  /** The bound, or the cost itself if only rounding parts them. */
  static Bound met(Bound bound, double cost) {
    return Math.abs(cost - bound.value()) <= SAME * bound.value()
        ? new Bound(cost, bound.source())
        : bound;
  }

  @Override
  public Standing start() {
    return start;
  }

  @Override
  public Findings improve(Standing from, Round round, int island, int cores, double goodEnough)
      throws InterruptedException {
    long began = System.nanoTime();
    Plan best = terms.priced(from.best());
    Trails trails = new Trails(market, from.trails());
    float[] others = Arrays.copyOfRange(from.trails(), Trails.length(market), from.trails().length);
    long steps = 0;
    List<Improvement> history = new ArrayList<>();
    TightLease lease = new TightLease(terms);
    int turn = island + round.number();
    Optional<Findings> fitted =
        turn % 2 == 1 && lease.suits(best, from.bound().value())
            ? lease.fit(best, turn / 2, onCpu(market.tactics()), round, island, cores)
            : Optional.empty();
    if (fitted.isPresent()) {
      best = terms.better(best, terms.priced(fitted.get().standing().best()));
      steps = fitted.get().steps();
      history.add(new Improvement((System.nanoTime() - began) / 1e9, terms.value(best)));
    } else if (shortener != null && terms.isLate(best.makespan())) {
      Findings shorter =
          shortener.improve(
              new Standing(from.best(), best.makespan(), shortener.start().bound(), others),
              round,
              island,
              cores,
              Deadlines.latest(terms.deadline()));
      best = terms.priced(shorter.standing().best());
      others = shorter.standing().trails();
      steps = shorter.steps();
      if (!terms.isLate(best.makespan())) {
        history.add(new Improvement((System.nanoTime() - began) / 1e9, best.cost()));
      }
    }
    if (!terms.isLate(best.makespan())) {
      Island ants = new Island(market, trails, best, round, began);
      best = ants.run(island, cores, Math.max(goodEnough, from.bound().value() * (1 + SAME)));
      steps += ants.steps();
      history.addAll(ants.history());
    }
    return new Findings(standing(best, from.bound(), trails.stored(others)), steps, history, "cpu");
  }

  @Override
  public long heapBytes() {
    long ants = Math.max(4, Island.mostAnts(market, Runtime.getRuntime().availableProcessors()));
    return (1 + ants) * (120L * terms.tasks() + 250L * terms.workload().machines())
        + (shortener == null ? 0 : shortener.heapBytes());
  }
}
