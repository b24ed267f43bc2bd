package myrmex.learning.forecast.features;

/**
 * What is known of a curve up to some point. Each call of {@link #writeFeatures} is followed by one
 * of {@link #observe} or {@link #feedBack}.
 */
public interface History {
  double last();

  /** The forecast that a network corrects, for the time of the last features. */
  double baseForecast();

  /** The unit of that correction. It is above 0. */
  double scale();

  /** The expected size of the next errors, to which intervals are proportional. It is above 0. */
  double errorScale();

  /** The median of the last few values. */
  double level();

  /** Fills {@code row} with the features for a forecast of this time. */
  void writeFeatures(long time, float[] row);

  /** Clears the features of a row that tell the time of day or the curve's age. */
  default void hideTimeOfDay(float[] row) {}

  /** Advances to this point of the curve, which is at the time of the last features. */
  void observe(int point);

  /** Advances to the next point of the curve, without the cost of features that nobody reads. */
  void skipTo(int point);

  /** Advances with a forecast in place of a point. Other metrics stay, and nothing is learned. */
  void feedBack(double value);

  /** A copy for {@link #feedBack}. It is valid until this one observes another point. */
  History copy();
}
