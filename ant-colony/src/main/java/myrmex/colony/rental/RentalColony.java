package myrmex.colony.rental;

import java.util.List;
import myrmex.colony.Goal;
import myrmex.colony.Mechanism;
import myrmex.colony.Workload;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;

/**
 * Searches for the cheapest timeline that meets a deadline. While none is known, the value is
 * infinite and the best timeline is the shortest.
 */
public final class RentalColony implements Colony {
  private static final long serialVersionUID = 1L;
  private static final long SEED_STEPS = 4_000_000;

  private final Terms terms;
  private final Standing start;

  /**
   * Makes the first timeline and the bound.
   *
   * @throws BadInputException if the deadline is below a bound on the makespan
   */
  public RentalColony(Workload workload, Goal goal, Tactics tactics) {
    terms = Terms.of(workload, goal.deadline(), goal.billingPeriod());
    if (terms.isLate(terms.criticalPath())) {
      throw new BadInputException(
          "no schedule can meet the deadline of %s: the makespan is at least %s. Give a later one."
              .formatted(
                  TypedNumber.format(goal.deadline()), TypedNumber.format(terms.criticalPath())));
    }
    AreaPrices prices = AreaPrices.of(terms);
    Plan first =
        terms.priced(
            Seeds.best(terms, prices, SEED_STEPS, tactics.uses(Mechanism.BIDIRECTIONAL))
                .timeline());
    start =
        new Standing(
            first.timeline(), terms.value(first), CostBound.of(terms, prices), new float[0]);
  }

  @Override
  public Standing start() {
    return start;
  }

  @Override
  public Findings improve(Standing from, Round round, int island, int cores, double goodEnough) {
    return new Findings(from, 0, List.of(), "cpu");
  }

  @Override
  public long heapBytes() {
    return 200L * terms.tasks() + 200L * terms.workload().machines();
  }
}
