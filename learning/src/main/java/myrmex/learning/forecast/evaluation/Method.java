package myrmex.learning.forecast.evaluation;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import myrmex.learning.forecast.features.Design;

/** The ways of forecasting that are compared on the test part. */
public enum Method {
  /** The last value. */
  PERSISTENCE,
  /** The curve's own running blend of simple forecasters, which the methods below correct. */
  ONLINE_BLEND,
  RIDGE,
  GRADIENT_BOOSTING,
  /** One network for all curves. */
  LSTM_SHARED,
  /** The network of the curve's cluster. */
  LSTM;

  public boolean isNetwork() {
    return this == LSTM || this == LSTM_SHARED;
  }

  /** Those that a design has: the classic one has no blend. */
  static List<Method> of(Design design) {
    return Arrays.stream(values())
        .filter(method -> design == Design.FULL || method != ONLINE_BLEND)
        .toList();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
