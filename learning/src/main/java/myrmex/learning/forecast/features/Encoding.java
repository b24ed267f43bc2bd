package myrmex.learning.forecast.features;

import java.io.Serializable;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import myrmex.core.Curve;

/**
 * How a curve's past becomes a network's input.
 *
 * @param levels each metric's mean size in the training set
 * @param changes each metric's mean change from one point to the next there
 * @param neverNegative whether the forecast metric was at least 0 throughout; so are the forecasts
 *     then
 * @param percent whether it is a percentage that stayed within 100; so do the forecasts then
 */
public record Encoding(
    Inputs inputs,
    long stepSeconds,
    double[] levels,
    double[] changes,
    boolean neverNegative,
    boolean percent)
    implements Serializable {
  /** Stands in for a size of 0, and lies far below any real unit. */
  private static final double SMALLEST = 1e-30;

  /** Takes the scales from a training set, which has at least one curve. */
  public static Encoding of(Inputs inputs, List<Curve> training) {
    double[] levels = new double[inputs.metrics().size()];
    double[] changes = new double[levels.length];
    for (int metric = 0; metric < levels.length; metric++) {
      long points = 1;
      for (Curve curve : training) {
        double last = Double.NaN;
        for (double value : curve.values()[metric]) {
          if (!Double.isNaN(value)) {
            levels[metric] += Math.abs(value);
            changes[metric] += Double.isNaN(last) ? 0 : Math.abs(value - last);
            last = value;
            points++;
          }
        }
      }
      levels[metric] = Math.max(SMALLEST, levels[metric] / points);
      changes[metric] = Math.max(1e-6 * levels[metric], changes[metric] / points);
    }
    DoubleSummaryStatistics range =
        training.stream()
            .flatMapToDouble(curve -> Arrays.stream(curve.values()[0]))
            .summaryStatistics();
    return new Encoding(
        inputs,
        training.get(0).stepSeconds(),
        levels,
        changes,
        range.getMin() >= 0,
        inputs.metric().endsWith("_pct") && range.getMax() <= 100);
  }

  /** A history that begins at this point. */
  public History start(Curve curve, int point) {
    return inputs.design() == Design.CLASSIC
        ? new ClassicHistory(this, curve, point)
        : new FullHistory(this, curve, point);
  }

  /** How many features a row has. */
  public int width() {
    return inputs.design() == Design.CLASSIC
        ? ClassicHistory.STEPS * inputs.metrics().size()
        : FullHistory.width(inputs);
  }

  /**
   * How many LSTM steps one row of features is split into. If several, the state is reset for each
   * row.
   */
  public int stepsPerRow() {
    return inputs.design() == Design.CLASSIC ? ClassicHistory.STEPS : 1;
  }

  /** The base forecast plus {@code change} times the scale, within the metric's range. */
  public double valueAfter(History history, double change) {
    return clamp(history.baseForecast() + change * history.scale(), history.last());
  }

  /**
   * The nearest value within the metric's range. A curve that is already outside it may stay where
   * it is.
   */
  public double clamp(double value, double last) {
    double bounded = percent ? Math.min(Math.max(100, last), value) : value;
    return neverNegative ? Math.max(Math.min(0, last), bounded) : bounded;
  }
}
