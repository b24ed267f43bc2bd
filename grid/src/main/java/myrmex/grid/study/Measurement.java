package myrmex.grid.study;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import myrmex.core.TypedNumber;

/**
 * One run of one policy. Both maps keep the order of insertion.
 *
 * @param conditions the values of what the study varies, such as the load
 */
public record Measurement(String policy, Map<String, String> conditions, Map<Metric, Double> values)
    implements Serializable {
  /** As yet without conditions or values. */
  public static Measurement of(String policy) {
    return new Measurement(policy, Map.of(), Map.of());
  }

  public Measurement under(String condition, String value) {
    return new Measurement(policy, added(conditions, condition, value), values);
  }

  public Measurement under(Setting setting, double value) {
    return under(setting.name(), TypedNumber.format(value));
  }

  /** A value that is not finite, such as the mean of nothing, is left out. */
  public Measurement with(Metric metric, double value) {
    return Double.isFinite(value)
        ? new Measurement(policy, conditions, added(values, metric, value))
        : this;
  }

  /** NaN if the value was left out. */
  public double get(Metric metric) {
    return values.getOrDefault(metric, Double.NaN);
  }

  private static <K, V> Map<K, V> added(Map<K, V> map, K key, V value) {
    Map<K, V> more = new LinkedHashMap<>(map);
    more.put(key, value);
    return more;
  }
}
