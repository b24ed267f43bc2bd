package myrmex.learning.cluster;

import java.util.List;
import java.util.Map;
import myrmex.core.Curve;

/**
 * How curves of any length become shapes of one length: gaps are bridged by straight lines, and the
 * curve is stretched or squeezed, and scaled.
 */
public record Shaping(int points, Scaling scaling) implements Embedding {
  /** A curve with fewer points has no shape. */
  public static final int FEWEST_POINTS = 4;

  /** The most points of a shape. */
  public static final int MOST_POINTS = 1024;

  /** Shapes as long as the median curve of a sample, which has at least one. */
  static Shaping of(List<Curve> sample, Scaling scaling) {
    int[] spans = sample.stream().mapToInt(Curve::span).sorted().toArray();
    return new Shaping(Math.min(MOST_POINTS, spans[spans.length / 2]), scaling);
  }

  /** A curve's first metric without gaps, squeezed if it is longer than any shape. */
  public static Curve thinned(Curve curve) {
    Curve thin =
        Curve.of(
            curve.name(),
            curve.stepSeconds(),
            resampled(curve, Math.min(MOST_POINTS, curve.span())));
    return new Curve(
        curve.name(), curve.kind(), Map.of(), curve.stepSeconds(), thin.times(), thin.values());
  }

  @Override
  public Basis basis() {
    return Basis.SHAPE;
  }

  @Override
  public Curve partOf(Curve curve) {
    return curve;
  }

  /** That of a curve without points is all 0. */
  @Override
  public double[] vectorOf(Curve curve) {
    return curve.size() == 0 ? new double[points] : scaling.apply(resampled(curve, points));
  }

  /** The mean over each of so many equal parts of the curve's time. */
  private static double[] resampled(Curve curve, int parts) {
    double[] steps = bridged(curve);
    double[] means = new double[parts];
    // In these units a step is `parts` long, and a part `steps.length`.
    int step = 0;
    int part = 0;
    for (long at = 0; at < (long) steps.length * parts; ) {
      long stepEnd = (step + 1L) * parts;
      long partEnd = (part + 1L) * steps.length;
      long end = Math.min(stepEnd, partEnd);
      means[part] += steps[step] * ((double) (end - at) / steps.length);
      at = end;
      step += end == stepEnd ? 1 : 0;
      part += end == partEnd ? 1 : 0;
    }
    return means;
  }

  private static double[] bridged(Curve curve) {
    if (curve.span() == curve.size()) {
      return curve.values()[0];
    }
    double[] steps = new double[curve.span()];
    steps[0] = curve.value(0);
    int last = 0;
    for (int point = 1; point < curve.size(); point++) {
      int step = (int) ((curve.times()[point] - curve.times()[0]) / curve.stepSeconds());
      steps[step] = curve.value(point);
      for (int gap = last + 1; gap < step; gap++) {
        steps[gap] = steps[last] + (steps[step] - steps[last]) * (gap - last) / (step - last);
      }
      last = step;
    }
    return steps;
  }
}
