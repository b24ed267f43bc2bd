package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import myrmex.learning.forecast.features.Origin;

/**
 * Stretches or shrinks a network's quantiles until they hold their share of the validation part
 * (conformalised quantile regression).
 *
 * @param scores for each of the {@link LeadRanges}, the quantiles of {@link ErrorQuantiles#scoreOf}
 *     at every percent
 */
public record Intervals(List<float[]> scores) implements Serializable {
  private static final int PARTS = 100;
  private static final int FEWEST_ERRORS = 200;
  private static final double LARGEST_SCORE = 8;

  /** Where most errors are 0, the intervals would otherwise shrink to nothing everywhere. */
  private static final double NARROWEST = 0.7;

  /** A curve that changes at fewer of its steps than this counts as flat, the more so the fewer. */
  private static final double FLAT = 0.2;

  /** The score of one error, so many steps after the last known point. */
  public record Scored(long lead, double score) {}

  public static Intervals of(List<Scored> errors) {
    return new Intervals(
        LeadRanges.fit(errors, Scored::lead, FEWEST_ERRORS, Intervals::quantilesOf));
  }

  /** Ranks are rounded up, so that a small sample errs on the wide side. */
  private static float[] quantilesOf(List<Scored> errors) {
    double[] sorted = errors.stream().mapToDouble(Scored::score).toArray();
    Arrays.sort(sorted);
    float[] quantiles = new float[PARTS + 1];
    for (int part = 1; part <= PARTS && sorted.length > 0; part++) {
      int rank = (int) Math.ceil((sorted.length + 1.0) * part / PARTS);
      quantiles[part] = (float) Math.min(LARGEST_SCORE, sorted[Math.min(sorted.length, rank) - 1]);
    }
    return quantiles;
  }

  /** Interpolates in a table of quantiles at even shares from 0 to 1. */
  static double between(float[] table, double share) {
    double place = share * (table.length - 1);
    int below = Math.min(table.length - 2, (int) place);
    return table[below] + (place - below) * (table[below + 1] - table[below]);
  }

  /** The normal score at which an interval ends that holds this share of the true values. */
  double scoreFor(long lead, double level) {
    float[] table = LeadRanges.entryFor(lead, scores);
    return Math.max(between(table, level), NARROWEST * ErrorQuantiles.normalScore((1 + level) / 2));
  }

  /**
   * How far an interval may reach beyond all that its curve has done. A random walk or a steady
   * trend stays within this.
   */
  static double marginOf(Origin origin, long lead) {
    double range = origin.scales().highest() - origin.scales().lowest();
    return 2 * (origin.scales().unit() + range * Math.sqrt((double) lead / origin.known()));
  }

  /**
   * The least that an interval reaches to either side. A flat curve's quantiles are all its last
   * value, so it is given the size of its jumps times the chance of one within the lead.
   */
  static double leastWidth(Origin.Scales scales, long lead, double level) {
    double share = scales.jumpShare();
    return share > 0 && share < FLAT
        ? level
            * (1 - share / FLAT)
            * scales.step()
            / share
            * (1 - Math.pow(1 - share, (double) lead))
        : 0;
  }
}
