package myrmex.report.grid;

import java.util.stream.DoubleStream;
import myrmex.core.TimeScale;
import myrmex.grid.replanning.DagMetric;
import org.jspecify.annotations.Nullable;

/**
 * How the values of a metric are shown side by side.
 *
 * @param scale the unit, if they are times
 */
record MetricColumn(String key, @Nullable TimeScale scale) {
  /** Times get the unit that suits the median of their values. */
  static MetricColumn of(String key, DoubleStream values) {
    if (!key.endsWith("_s") && !key.equals(DagMetric.MAKESPAN.key())) {
      return new MetricColumn(key, null);
    }
    double[] sorted = values.filter(Double::isFinite).sorted().toArray();
    return new MetricColumn(key, TimeScale.of(sorted.length == 0 ? 0 : sorted[sorted.length / 2]));
  }

  String label() {
    return withUnit(key.replaceFirst("_s$", ""));
  }

  String withUnit(String label) {
    return scale == null ? label : label + ", " + scale.label();
  }

  double scaled(double value) {
    return scale == null ? value : scale.fromSeconds(value);
  }
}
