package myrmex.learning.forecast.features;

import java.io.Serializable;
import java.util.List;

/**
 * The inputs of a forecaster.
 *
 * @param metrics the one to forecast, and then any others, in the order of a curve's values
 * @param clock whether the time of day is one
 * @param labels which of {@link Curve#LABELS} are inputs
 */
public record Inputs(Design design, List<String> metrics, boolean clock, List<String> labels)
    implements Serializable {

  /** The one to forecast. */
  public String metric() {
    return metrics.get(0);
  }
}
