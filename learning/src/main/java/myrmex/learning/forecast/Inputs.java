package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.List;

/**
 * What a forecaster is shown.
 *
 * @param metrics the one to forecast, and then any others, in the order of a curve's values
 * @param clock whether it is told the time of day
 * @param labels which of {@link Curve#LABELS} it is told
 */
public record Inputs(Design design, List<String> metrics, boolean clock, List<String> labels)
    implements Serializable {

  /** The one to forecast. */
  public String metric() {
    return metrics.get(0);
  }
}
