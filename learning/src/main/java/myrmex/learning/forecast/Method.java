package myrmex.learning.forecast;

import java.util.Locale;

/** The ways of forecasting that are compared. */
public enum Method {
  /** The last value. */
  PERSISTENCE,
  /** The last value at the same time of day. */
  SEASONAL_NAIVE,
  /** The median of five simple forecasts. */
  SIMPLE_MEDIAN,
  /** The curve's own running blend of simple forecasters. It forecasts one step only. */
  ONLINE_BLEND,
  RIDGE,
  GRADIENT_BOOSTING,
  /** One network for all curves. */
  LSTM_SHARED,
  /** The network of the curve's cluster. */
  LSTM,
  /** A weighted mean of that network and the boosting. */
  BLEND,
  /** Whichever of the others did best on the validation part. */
  DEFAULT;

  /** Whether it is one of the simpler methods, which use no network. */
  public boolean isBaseline() {
    return compareTo(LSTM_SHARED) < 0;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
