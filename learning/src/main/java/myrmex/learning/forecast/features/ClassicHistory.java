package myrmex.learning.forecast.features;

import java.util.stream.IntStream;
import myrmex.core.Curve;

/** The last three values of each metric, oldest first, over that metric's mean size. */
final class ClassicHistory implements History {
  static final int STEPS = 3;

  private final Encoding encoding;
  private final Curve curve;
  private final int metrics;
  private final double[] values;

  ClassicHistory(Encoding encoding, Curve curve, int point) {
    this.encoding = encoding;
    this.curve = curve;
    this.metrics = encoding.levels().length;
    this.values = new double[STEPS * metrics];
    for (int step = 0; step < STEPS; step++) {
      observe(point);
    }
  }

  @Override
  public double last() {
    return values[values.length - metrics];
  }

  @Override
  public double baseForecast() {
    return last();
  }

  @Override
  public double scale() {
    return encoding.changes()[0];
  }

  @Override
  public double level() {
    return IntStream.range(0, STEPS)
        .mapToDouble(step -> values[step * metrics])
        .sorted()
        .toArray()[STEPS / 2];
  }

  @Override
  public double errorScale() {
    return scale();
  }

  @Override
  public void writeFeatures(long time, float[] row) {
    for (int i = 0; i < values.length; i++) {
      row[i] = FeatureWriter.squash(values[i] / encoding.levels()[i % metrics]);
    }
  }

  @Override
  public void observe(int point) {
    feedBack(curve.value(point));
    for (int metric = 1; metric < metrics; metric++) {
      double value = curve.values()[metric][point];
      if (!Double.isNaN(value)) {
        values[values.length - metrics + metric] = value;
      }
    }
  }

  @Override
  public void skipTo(int point) {
    observe(point);
  }

  @Override
  public void feedBack(double value) {
    System.arraycopy(values, metrics, values, 0, values.length - metrics);
    values[values.length - metrics] = value;
  }

  @Override
  public History copy() {
    ClassicHistory copy = new ClassicHistory(encoding, curve, 0);
    System.arraycopy(values, 0, copy.values, 0, values.length);
    return copy;
  }
}
