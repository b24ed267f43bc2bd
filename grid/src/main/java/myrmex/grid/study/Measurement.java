package myrmex.grid.study;

import java.util.LinkedHashMap;
import java.util.Map;
import myrmex.core.TypedNumber;

/**
 * One run of one policy. Its maps keep their order.
 *
 * @param conditions the values of what the study varies
 */
public record Measurement(
    String policy, Map<String, String> conditions, Map<String, Double> figures) {
  /** As yet without conditions or figures. */
  public static Measurement of(String policy) {
    return new Measurement(policy, Map.of(), Map.of());
  }

  public Measurement under(String condition, String value) {
    return new Measurement(policy, added(conditions, condition, value), figures);
  }

  public Measurement under(String condition, double value) {
    return under(condition, TypedNumber.format(value));
  }

  /** A value that is not finite, such as the mean of nothing, is left out. */
  public Measurement with(String figure, double value) {
    return Double.isFinite(value)
        ? new Measurement(policy, conditions, added(figures, figure, value))
        : this;
  }

  /** NaN if the run has no such figure. */
  public double get(String figure) {
    return figures.getOrDefault(figure, Double.NaN);
  }

  private static <V> Map<String, V> added(Map<String, V> map, String key, V value) {
    Map<String, V> more = new LinkedHashMap<>(map);
    more.put(key, value);
    return more;
  }
}
