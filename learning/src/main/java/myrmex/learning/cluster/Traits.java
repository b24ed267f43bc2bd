package myrmex.learning.cluster;

import java.util.List;
import java.util.Map;
import myrmex.core.Curve;

/**
 * How a curve has behaved lately. All traits are finite. A change is from one point to the next.
 *
 * @param level the mean, in the metric's unit
 * @param variation the standard deviation over the mean absolute value
 * @param burstiness from 0 for changes like normal noise, or more even, to 1 for rare large ones
 * @param unchanged the share of the changes that are 0
 * @param smoothness the correlation of a point with the next
 * @param hourly the share of the variance that recurs at the same minute of other hours
 * @param daily the share that recurs in the same hour of other days
 */
public record Traits(
    double level,
    double variation,
    double burstiness,
    double unchanged,
    double smoothness,
    double hourly,
    double daily) {
  /** In the order of {@link #values}. */
  public static final List<String> NAMES =
      List.of("level", "variation", "burstiness", "unchanged", "smoothness", "hourly", "daily");

  private static final int RECENT_POINTS = 2048;
  private static final long RECENT_SECONDS = 7 * 86_400;

  /** The mean absolute value of normal noise, over its root mean square. */
  private static final double NORMAL = Math.sqrt(2 / Math.PI);

  /** The last week or the last 2,048 points, whichever is more. */
  static Curve recent(Curve curve) {
    return curve.size() <= RECENT_POINTS
        ? curve
        : curve.since(
            Math.min(
                curve.times()[curve.size() - RECENT_POINTS],
                curve.lastTime() - RECENT_SECONDS + 1));
  }

  /** Of the first metric. A curve without points is flat at 0. */
  static Traits of(Curve whole) {
    Curve curve = recent(whole);
    double[] values = curve.values()[0];
    double sum = 0;
    double magnitudes = 0;
    for (double value : values) {
      sum += value;
      magnitudes += Math.abs(value);
    }
    double mean = sum / Math.max(1, values.length);
    double squares = 0;
    for (double value : values) {
      squares += (value - mean) * (value - mean);
    }
    double changes = 0;
    double squaredChanges = 0;
    int unchanged = 0;
    for (int point = 1; point < values.length; point++) {
      double change = values[point] - values[point - 1];
      changes += Math.abs(change);
      squaredChanges += change * change;
      unchanged += change == 0 ? 1 : 0;
    }
    double variance = squares / Math.max(1, values.length);
    if (squaredChanges == 0
        || Math.sqrt(variance) <= Scaling.FLAT * Math.abs(mean)
        || variance == 0) {
      return new Traits(mean, 0, 0, 1, 0, 0, 0);
    }
    double pairs = values.length - 1.0;
    return new Traits(
        mean,
        Math.sqrt(variance) * values.length / magnitudes,
        Math.max(0, 1 - changes / Math.sqrt(squaredChanges * pairs) / NORMAL),
        unchanged / pairs,
        Math.max(-1, 1 - squaredChanges / pairs / (2 * variance)),
        cycle(curve, mean, variance, 60, 60),
        cycle(curve, mean, variance, 24, 3600));
  }

  /**
   * The correlation of points in the same slot of different cycles. Pairs within one cycle are left
   * out, since a slow drift would pass for a cycle. It is 0 with less than two cycles.
   */
  private static double cycle(
      Curve curve, double mean, double variance, int slots, long slotSeconds) {
    long[] times = curve.times();
    double[] values = curve.values()[0];
    if (curve.lastTime() - times[0] + curve.stepSeconds() < 2L * slots * slotSeconds) {
      return 0;
    }
    double[] earlierSums = new double[slots];
    double[] earlierCounts = new double[slots];
    double products = 0;
    double pairs = 0;
    for (int point = 0; point < times.length; ) {
      long number = Math.floorDiv(times[point], slotSeconds);
      double sum = 0;
      int first = point;
      for (; point < times.length && times[point] < (number + 1) * slotSeconds; point++) {
        sum += values[point] - mean;
      }
      int slot = Math.floorMod(number, slots);
      products += sum * earlierSums[slot];
      pairs += (point - first) * earlierCounts[slot];
      earlierSums[slot] += sum;
      earlierCounts[slot] += point - first;
    }
    return pairs == 0 ? 0 : Math.max(0, Math.min(1, products / pairs / variance));
  }

  /** A curve's traits as the values of a curve of its name, which is how a sample carries them. */
  public static Curve packed(Curve curve) {
    Curve traits = Curve.of(curve.name(), curve.stepSeconds(), of(curve).values());
    return new Curve(
        curve.name(), curve.kind(), Map.of(), curve.stepSeconds(), traits.times(), traits.values());
  }

  static Traits unpacked(Curve packed) {
    return ofValues(packed.values()[0]);
  }

  static Traits ofValues(double[] values) {
    return new Traits(values[0], values[1], values[2], values[3], values[4], values[5], values[6]);
  }

  public double[] values() {
    return new double[] {level, variation, burstiness, unchanged, smoothness, hourly, daily};
  }
}
