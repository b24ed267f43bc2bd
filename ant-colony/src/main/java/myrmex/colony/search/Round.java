package myrmex.colony.search;

import java.io.Serializable;
import java.util.SplittableRandom;
import myrmex.colony.Budget;

/**
 * One round of a search, as each of its islands is told.
 *
 * @param number counted from 0
 * @param nanos how long the round may take, if it is timed
 * @param steps each ant's work; 0 if the round is timed
 * @param ants on each island; 0 where the hardware decides
 */
public record Round(long seed, int number, int rounds, long nanos, long steps, int ants)
    implements Serializable {

  public static Round of(Budget budget, long seed, int number, long nanos) {
    return new Round(seed, number, budget.rounds(), nanos, budget.steps(), budget.ants());
  }

  /** Whether the round ends by the clock, so that its islands have to run at the same time. */
  public boolean isTimed() {
    return steps == 0;
  }

  /** This round with so much time, or else with so many steps. It keeps at least one of either. */
  public Round shortened(long ownNanos, long ownSteps) {
    return isTimed()
        ? new Round(seed, number, rounds, Math.max(1, ownNanos), 0, ants)
        : new Round(seed, number, rounds, 0, Math.max(1, ownSteps), ants);
  }

  /** A generator that differs for each island of each round, and depends on nothing else. */
  public SplittableRandom randomFor(int island) {
    return new SplittableRandom(
        new SplittableRandom(seed).nextLong() + (long) number * Budget.MOST_ISLANDS + island);
  }
}
