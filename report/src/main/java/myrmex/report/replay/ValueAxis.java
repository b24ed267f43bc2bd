package myrmex.report.replay;

import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import myrmex.core.TimeScale;
import myrmex.report.Chart;

/**
 * The upright axis of a chart. It is logarithmic where one line would flatten the others.
 *
 * @param unit how much of a value is 1 on the axis
 */
record ValueAxis(String label, double unit, boolean logarithmic) {
  private static final double WIDEST_LINEAR = 20;

  /** A logarithmic axis has no 0, so a wait counts as at least a second. No slowdown is less. */
  private static final double LEAST = 1;

  static ValueAxis ofWaits(double[] seconds) {
    DoubleSummaryStatistics range = rangeOf(seconds);
    TimeScale scale = TimeScale.of(isWide(range) ? 10 * range.getMin() : range.getMax());
    return new ValueAxis("Wait, " + scale.label(), 1 / scale.fromSeconds(1), isWide(range));
  }

  static ValueAxis ofSlowdowns(double[] slowdowns) {
    return new ValueAxis("Slowdown", 1, isWide(rangeOf(slowdowns)));
  }

  private static DoubleSummaryStatistics rangeOf(double[] values) {
    return DoubleStream.of(values)
        .filter(Double::isFinite)
        .map(value -> Math.max(LEAST, value))
        .summaryStatistics();
  }

  private static boolean isWide(DoubleSummaryStatistics range) {
    return range.getMax() > WIDEST_LINEAR * range.getMin();
  }

  double place(double value) {
    return (logarithmic ? Math.max(LEAST, value) : value) / unit;
  }

  Chart.Axis axis() {
    return logarithmic ? new Chart.Axis(label, "log", false) : Chart.Axis.fromZero(label);
  }

  /** Empty, or a sentence and a space. */
  String caption() {
    return logarithmic ? "The scale is logarithmic. " : "";
  }
}
