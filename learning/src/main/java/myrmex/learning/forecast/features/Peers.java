package myrmex.learning.forecast.features;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import myrmex.core.Curve;
import myrmex.learning.Tally;
import org.jspecify.annotations.Nullable;

/**
 * How far the other curves of a curve's group lie above their own levels at each time, on average.
 * A curve without a group, or alone in it, has those of its cluster as its peers.
 */
public final class Peers implements Serializable {
  /** The name of that mean as a metric. */
  public static final String METRIC = "@peers";

  /** The label that tells a curve's group. */
  public static final String LABEL = "group";

  private static final long serialVersionUID = 1L;
  private static final int SLOTS = 128;

  /** Bounds the memory: groups that come after so many blocks of groups count as none. */
  private static final int MOST_BLOCKS = 8192;

  private static final double LEARNING = 1.0 / 48;

  /** A sum is exact in these units, so a curve's own part can be taken out again. */
  private static final double RESOLUTION = 256;

  /**
   * Some successive slots of a group, or else of a cluster. Its figures are a sum and a count for
   * each slot.
   */
  public record Block(@Nullable String group, int cluster, long number) implements Serializable {}

  private final Map<Block, double[]> blocks = new HashMap<>();

  /** Adds a curve to the tally of its cluster, and of its group. */
  public static void tally(Curve curve, int cluster, Tally<Block> tally) {
    double[] heights = heightsOf(curve);
    String group = curve.labels().get(LABEL);
    for (int point = 0; point < curve.size(); ) {
      long number = blockOf(curve, point);
      double[] figures = new double[2 * SLOTS];
      for (; point < curve.size() && blockOf(curve, point) == number; point++) {
        figures[placeOf(curve, point)] = heights[point];
        figures[placeOf(curve, point) + 1] = 1;
      }
      tally.add(new Block(null, cluster, number), figures);
      if (group != null) {
        tally.add(new Block(group, 0, number), figures);
      }
    }
  }

  /** Takes the totals of one key of the tally. */
  public void take(Block block, double[] totals) {
    if (block.group() == null || blocks.size() < MOST_BLOCKS) {
      blocks.put(block, totals);
    }
  }

  /** A curve that was tallied, with the mean of its peers as a further metric; NaN without any. */
  public Curve addedTo(Curve curve, int cluster) {
    double[] heights = heightsOf(curve);
    double[] means = new double[curve.size()];
    String group = curve.labels().get(LABEL);
    for (int point = 0; point < means.length; ) {
      long number = blockOf(curve, point);
      double[] ofGroup = group == null ? null : blocks.get(new Block(group, 0, number));
      double[] ofCluster = blocks.get(new Block(null, cluster, number));
      for (; point < means.length && blockOf(curve, point) == number; point++) {
        int place = placeOf(curve, point);
        double[] sums = ofGroup != null && ofGroup[place + 1] > 1 ? ofGroup : ofCluster;
        means[point] =
            sums == null || sums[place + 1] < 2
                ? Double.NaN
                : (sums[place] - heights[point]) / (sums[place + 1] - 1) / RESOLUTION;
      }
    }
    return curve.with(means);
  }

  /** Each value's distance from the running mean before it, over the usual such distance. */
  private static double[] heightsOf(Curve curve) {
    double[] heights = new double[curve.size()];
    double level = 0;
    double usual = 0;
    for (int point = 0; point < heights.length; point++) {
      double height = point == 0 ? 0 : curve.value(point) - level;
      double rate = Math.max(LEARNING, 1.0 / (point + 1));
      level += rate * (curve.value(point) - level);
      usual += rate * (Math.abs(height) - usual);
      heights[point] = usual == 0 ? 0 : Math.rint(RESOLUTION * SignedLog.of(height / usual));
    }
    return heights;
  }

  private static long blockOf(Curve curve, int point) {
    return Math.floorDiv(curve.times()[point], curve.stepSeconds() * SLOTS);
  }

  private static int placeOf(Curve curve, int point) {
    return 2 * Math.floorMod(Math.floorDiv(curve.times()[point], curve.stepSeconds()), SLOTS);
  }
}
