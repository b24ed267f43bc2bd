package myrmex.colony.makespan;

import java.io.Serializable;
import java.util.SplittableRandom;

/**
 * The two parameters that an island adapts to the results of its generations.
 *
 * @param generations how many have run
 * @param intensity in annealing, the share of the gap that ants try to close; in an auction, the
 *     weight of the pheromone
 * @param halvings how many times the annealing temperature, or the auction's bonus, is halved;
 *     below 0, it is doubled
 */
public record AdaptiveParameters(int generations, double intensity, double halvings)
    implements Serializable {
  static final AdaptiveParameters INITIAL = new AdaptiveParameters(0, 0.95, 0);
  private static final double USUAL_INTENSITY = 0.3;

  /** The temperature is too high if a generation's best gap is this many times the incumbent's. */
  private static final double TOO_HOT = 1.5;

  private static final double MOST_HALVINGS = 8;
  private static final double DECAY = 0.25;
  private static final double REHEATING = 0.5;

  /** The first generations are too short to judge their parameters by. */
  private static final int WARM_UP = 5;

  private static final double CHANCE_OF_USUAL_BONUS = 0.4;
  private static final double MOST_BONUS_HALVINGS = 2.5;

  /**
   * The temperature falls if the ants end much worse than the incumbent that they started from, and
   * rises if they end with the same score. Otherwise it drifts back to its usual level.
   */
  AdaptiveParameters afterAnnealing(boolean reachedTarget, double antsGap, double incumbentsGap) {
    double next = Math.signum(halvings) * Math.max(0, Math.abs(halvings) - DECAY);
    if (antsGap > TOO_HOT * incumbentsGap) {
      next = halvings + 1;
    } else if (antsGap == incumbentsGap) {
      next = halvings - REHEATING;
    }
    return new AdaptiveParameters(
        generations + 1,
        generations == 0
            ? USUAL_INTENSITY
            : (intensity + (reachedTarget ? 1 : USUAL_INTENSITY)) / 2,
        Math.max(-MOST_HALVINGS, Math.min(MOST_HALVINGS, next)));
  }

  /**
   * No setting suits all instances, so one is kept while it improves the best schedule, and is
   * otherwise drawn anew.
   */
  AdaptiveParameters afterAuction(boolean improved, SplittableRandom random) {
    if (improved || generations < WARM_UP) {
      return new AdaptiveParameters(generations + 1, intensity, halvings);
    }
    double next =
        random.nextDouble() < CHANCE_OF_USUAL_BONUS
            ? 0
            : random.nextDouble(-1, MOST_BONUS_HALVINGS);
    return new AdaptiveParameters(generations + 1, random.nextDouble(), next);
  }

  AdaptiveParameters withHalvingsOf(AdaptiveParameters other) {
    return new AdaptiveParameters(generations, intensity, other.halvings);
  }
}
