package myrmex.learning.forecast.training;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import myrmex.learning.forecast.Trees;

/**
 * Gradient boosting for weighted absolute error, on binned features. Smile's searches every
 * threshold, which is too slow for so many rows, and takes no weights.
 */
final class Boosting {
  private static final int DEPTH = 7;
  private static final int NODES = (1 << DEPTH) - 1;
  private static final int BINS = 64;

  /** A few rows with a huge target would otherwise move all that share their leaf. */
  private static final double LARGEST_LEAF = 1;

  private static final int BINNED_FROM = 4096;
  private static final int LEAF_ROWS = 40;
  private static final int TREE_ROWS = 100_000;
  private static final double TREE_FEATURES = 0.25;

  /** What is to be learned of one example. */
  record Row(float[] features, double target, double weight) {}

  /** For each feature, the upper ends of its bins but the last. */
  private final float[][] thresholds;

  private final byte[][] columns;
  private final float[] residuals;
  private final float[] weights;
  private final SplittableRandom random;

  /**
   * Reads the rows once, but for a few.
   *
   * @param earlier the trees that the new ones are to add to
   */
  Boosting(List<Row> all, Trees earlier, long seed) {
    int size = all.size();
    List<float[]> sample =
        IntStream.range(0, Math.min(size, BINNED_FROM))
            .mapToObj(
                i -> all.get((int) ((long) i * size / Math.min(size, BINNED_FROM))).features())
            .toList();
    thresholds = new float[sample.get(0).length][];
    Arrays.setAll(thresholds, feature -> thresholdsOf(sample, feature));
    columns = new byte[thresholds.length][size];
    residuals = new float[size];
    weights = new float[size];
    random = new SplittableRandom(seed);
    for (int place = 0; place < size; place++) {
      Row row = all.get(place);
      for (int feature = 0; feature < columns.length; feature++) {
        columns[feature][place] = binOf(thresholds[feature], row.features()[feature]);
      }
      residuals[place] =
          (float) Math.max(-1e6, Math.min(1e6, row.target() - earlier.valueOf(row.features())));
      weights[place] = (float) row.weight();
    }
  }

  private static float[] thresholdsOf(List<float[]> sample, int feature) {
    float[] sorted = new float[sample.size()];
    for (int i = 0; i < sorted.length; i++) {
      sorted[i] = sample.get(i)[feature];
    }
    Arrays.sort(sorted);
    float[] thresholds = new float[BINS];
    for (int bin = 0; bin < BINS; bin++) {
      thresholds[bin] = sorted[((bin + 1) * sorted.length - 1) / BINS] + 0f;
    }
    return thresholds;
  }

  /** A binary search without branches. */
  private static byte binOf(float[] thresholds, float value) {
    int bin = 0;
    for (int half = BINS / 2; half > 0; half /= 2) {
      bin += half & (Float.floatToRawIntBits(thresholds[bin + half - 1] - value) >> 31);
    }
    return (byte) bin;
  }

  /** Grows so many trees, each of which goes this share of the way. */
  List<Trees.Tree> grow(int count, double shrinkage) {
    List<Trees.Tree> trees = new ArrayList<>();
    while (trees.size() < count) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("the training was interrupted");
      }
      trees.add(new Sapling().grown(shrinkage));
    }
    return trees;
  }

  /** One tree, which grows level by level on a sample of the rows and of the features. */
  private final class Sapling {
    private final int[] features = new int[NODES];
    private final int[] bins = new int[NODES];
    private final int[] sample;
    private final float[] slopes;
    private final float[] sizes;

    /** The node of each row of the sample, counted from the first of its level. */
    private final int[] nodes;

    Sapling() {
      double share = Math.min(0.7, (double) TREE_ROWS / residuals.length);
      sample =
          IntStream.range(0, residuals.length).filter(row -> random.nextDouble() < share).toArray();
      slopes = new float[sample.length];
      sizes = new float[sample.length];
      nodes = new int[sample.length];
      for (int i = 0; i < sample.length; i++) {
        sizes[i] = weights[sample[i]];
        slopes[i] = sizes[i] * Math.signum(residuals[sample[i]]);
      }
      Arrays.fill(bins, BINS - 1);
    }

    Trees.Tree grown(double shrinkage) {
      int[] tried =
          IntStream.range(0, columns.length)
              .filter(
                  feature ->
                      columns.length < 32 || feature == 0 || random.nextDouble() < TREE_FEATURES)
              .toArray();
      byte[][] own = new byte[tried.length][sample.length];
      for (int place = 0; place < tried.length; place++) {
        for (int i = 0; i < sample.length; i++) {
          own[place][i] = columns[tried[place]][sample[i]];
        }
      }
      double least =
          LEAF_ROWS
              * IntStream.range(0, sizes.length).mapToDouble(i -> sizes[i]).average().orElse(1);
      for (int first = 0; first < NODES; first = 2 * first + 1) {
        double[] gains = new double[first + 1];
        for (int place = 0; place < tried.length; place++) {
          search(tried[place], own[place], first, least, gains);
        }
        for (int i = 0; i < sample.length; i++) {
          nodes[i] = childOf(first + nodes[i], sample[i]) - (2 * first + 1);
        }
      }
      float[] leaves = medians(shrinkage);
      int[] all = new int[residuals.length];
      for (int level = 0; level < DEPTH; level++) {
        for (int row = 0; row < all.length; row++) {
          all[row] = childOf(all[row], row);
        }
      }
      for (int row = 0; row < all.length; row++) {
        residuals[row] -= leaves[all[row] - NODES];
      }
      float[] limits = new float[NODES];
      for (int node = 0; node < NODES; node++) {
        limits[node] = bins[node] == BINS - 1 ? 1e9f : thresholds[features[node]][bins[node]];
      }
      return new Trees.Tree(features, limits, leaves);
    }

    private int childOf(int node, int row) {
      return 2 * node + 1 + ((bins[node] - columns[features[node]][row]) >>> 31);
    }

    /** Takes this feature for each node of a level at which it gains more than those before. */
    private void search(int feature, byte[] column, int first, double least, double[] gains) {
      float[] sums = new float[2 * BINS * gains.length];
      for (int i = 0; i < column.length; i++) {
        int place = 2 * (nodes[i] * BINS + column[i]);
        sums[place] += slopes[i];
        sums[place + 1] += sizes[i];
      }
      for (int node = 0; node < gains.length; node++) {
        double slope = 0;
        double size = 0;
        for (int place = 2 * node * BINS; place < 2 * (node + 1) * BINS; place += 2) {
          slope += sums[place];
          size += sums[place + 1];
        }
        double leftSlope = 0;
        double left = 0;
        for (int bin = 0; bin < BINS - 1; bin++) {
          leftSlope += sums[2 * (node * BINS + bin)];
          left += sums[2 * (node * BINS + bin) + 1];
          if (left >= least && size - left >= least) {
            double rightSlope = slope - leftSlope;
            double gain =
                leftSlope * leftSlope / left
                    + rightSlope * rightSlope / (size - left)
                    - slope * slope / size;
            if (gain > gains[node]) {
              gains[node] = gain;
              features[first + node] = feature;
              bins[first + node] = bin;
            }
          }
        }
      }
    }

    /** The weighted median of each leaf's residuals, shrunk. */
    private float[] medians(double shrinkage) {
      // A residual's bits in an order that sorts as it does, and then its place in the sample.
      long[] order = new long[sample.length];
      double[] left = new double[NODES + 1];
      for (int i = 0; i < sample.length; i++) {
        int bits = Float.floatToRawIntBits(residuals[sample[i]]);
        order[i] = ((long) (bits ^ ((bits >> 31) & Integer.MAX_VALUE)) << 32) | i;
        left[nodes[i]] += sizes[i] / 2;
      }
      Arrays.sort(order);
      float[] leaves = new float[NODES + 1];
      for (long entry : order) {
        int i = (int) entry;
        if (left[nodes[i]] > 0) {
          left[nodes[i]] -= sizes[i];
          leaves[nodes[i]] =
              (float)
                  (shrinkage
                      * Math.max(-LARGEST_LEAF, Math.min(LARGEST_LEAF, residuals[sample[i]])));
        }
      }
      return leaves;
    }
  }
}
