package myrmex.learning.forecast.training;

import java.util.Random;
import myrmex.learning.forecast.features.Features;

/**
 * Draws how many steps ahead an example lies. Most are spread evenly over the horizon. The first
 * step gets more, since most can be learned about it, and a few lie beyond the horizon.
 */
record Leads(Features features) {
  private static final int SHORT_HORIZON = 24;
  private static final double FIRST_STEPS = 4;
  private static final double LEAST_FIRST = 0.08;
  private static final double MOST_FIRST = 0.4;
  private static final double BEYOND = 0.06;

  /** The examples for each origin. */
  int perOrigin() {
    return features.horizon() <= SHORT_HORIZON ? 3 : 6;
  }

  /** The examples of one origin come from different parts of the distribution. */
  int draw(int example, Random random) {
    int horizon = Math.min(features.horizon(), features.longestLead());
    double beyond = features.longestLead() > horizon ? BEYOND : 0;
    double place = (example + random.nextDouble()) / perOrigin() / (1 - beyond);
    if (place >= 1) {
      double range = (double) features.longestLead() / horizon;
      return (int) Math.ceil(horizon * StrictMath.pow(range, random.nextDouble()));
    }
    double first = Math.max(LEAST_FIRST, Math.min(MOST_FIRST, FIRST_STEPS / horizon));
    return place < first || horizon == 1
        ? 1
        : 2 + (int) ((place - first) / (1 - first) * (horizon - 1));
  }
}
