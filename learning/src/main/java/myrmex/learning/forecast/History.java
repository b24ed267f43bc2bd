package myrmex.learning.forecast;

/**
 * What is known of a curve up to some point. Calls of {@link #describe} and of one of the ways to
 * go on alternate.
 */
interface History {
  double last();

  /** The value that a network's forecast is a correction of, for the time just described. */
  double anchor();

  /** The unit in which that correction is given. It is above 0. */
  double scale();

  /** What the next errors will be in proportion to, for intervals. It is above 0. */
  double spread();

  /** The middle of the last few values. */
  double level();

  /** Describes the past for a forecast of this time, from {@code row[0]} on. */
  void describe(long time, float[] row);

  /** Goes on to this point of the curve, which is at the time just described. */
  void observe(int point);

  /**
   * Goes on with a forecast in the place of a point. Other metrics stay as they were, and nothing
   * is learned.
   */
  void assume(double value);

  /** A copy for {@link #assume}, which holds until this one observes another point. */
  History branch();
}
