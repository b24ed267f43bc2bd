package myrmex.learning.forecast.features;

/**
 * A moment from which a curve is forecast, and what its past says there.
 *
 * @param known how many points lie before it
 * @param recent the LSTM's input
 * @param context features that hold for every horizon
 * @param levels forecasts that hold for every horizon
 * @param shifts for each {@link Profile}, how far the last points lie above it
 * @param periods the lags at which the curve has repeated itself, the best first
 * @param analogues the lags at which its last points were seen before
 * @param next the slot of the first forecast
 * @param blend the online blend's forecast for that slot
 * @param distances how far the curve has lately moved within 1, 2, 4 and more steps; above 0
 */
public record Origin(
    SlottedCurve curve,
    int known,
    float[] recent,
    float[] context,
    double[] levels,
    double[] shifts,
    int[] periods,
    int[] analogues,
    long next,
    double blend,
    double[] distances,
    Scales scales) {
  /**
   * The sizes of the curve's changes.
   *
   * @param unit of the features: the size of its recent changes. It is above 0.
   * @param mase its mean change over a day. Without two points a day apart it is NaN, or the mean
   *     change over a step if the model has not seen a day either.
   * @param steady the same, but steadied by the unit, to weigh errors in training. It is above 0.
   * @param step its mean change over a step
   * @param jumpShare the share of its steps at which it changed
   * @param lowest of its values
   */
  public record Scales(
      double unit,
      double mase,
      double steady,
      double step,
      double jumpShare,
      double lowest,
      double highest) {}

  /** The last known value. */
  public double last() {
    return curve.curve().value(known - 1);
  }

  /** How far the curve usually moves within so many steps. */
  double distanceWithin(long lead) {
    int place = Math.min(distances.length - 1, Long.SIZE - Long.numberOfLeadingZeros(lead - 1));
    return distances[place];
  }

  public long lastSlot() {
    return curve.slotOf(known - 1);
  }
}
