package myrmex.learning.forecast.features;

import java.io.Serializable;
import java.util.List;

/**
 * What is already known of a curve's future at each of its points, such as the cores that running
 * jobs will still hold. It is in the unit of the metric to forecast.
 *
 * @param leadsS rising. The curve has a metric for each: what is expected so many seconds after a
 *     point's time, from what was known at the end of that point's step.
 */
public record Projection(String name, List<Long> leadsS) implements Serializable {
  /** The names of those metrics. */
  public List<String> metrics() {
    return leadsS.stream().map(lead -> name + "_" + lead).toList();
  }
}
