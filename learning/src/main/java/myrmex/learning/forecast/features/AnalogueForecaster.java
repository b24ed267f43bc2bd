package myrmex.learning.forecast.features;

import java.util.Arrays;

/**
 * The method of analogues: finds the stretches of a curve's past that are nearest to its last
 * points, and forecasts the median of what followed them.
 */
final class AnalogueForecaster {
  private static final int KEPT = 300;
  private static final int COMPARED = 6;
  private static final int NEIGHBOURS = 5;

  /** The level of a stretch is the mean of so many of its last points. */
  private static final int LEVEL_POINTS = 3;

  /** The weight of a point in the distance, relative to the point after it. */
  private static final double DECAY = 0.75;

  /** Newest first. */
  private final double[] values = new double[KEPT];

  private int count;

  void learn(double value) {
    System.arraycopy(values, 0, values, 1, KEPT - 1);
    values[0] = value;
    count = Math.min(KEPT, count + 1);
  }

  /** The median of what followed, each moved to the present level. */
  double forecast(LagWindow past) {
    if (count - COMPARED < NEIGHBOURS) {
      return past.back(0);
    }
    double[] distances = new double[NEIGHBOURS];
    double[] successors = new double[NEIGHBOURS];
    Arrays.fill(distances, Double.POSITIVE_INFINITY);
    for (int start = 1; start + COMPARED <= count; start++) {
      double shift = shiftOf(start, past);
      double distance = distanceOf(start, shift, past);
      int place = NEIGHBOURS - 1;
      if (distance < distances[place]) {
        for (; place > 0 && distance < distances[place - 1]; place--) {
          distances[place] = distances[place - 1];
          successors[place] = successors[place - 1];
        }
        distances[place] = distance;
        successors[place] = values[start - 1] + shift;
      }
    }
    Arrays.sort(successors);
    return successors[NEIGHBOURS / 2];
  }

  private double shiftOf(int start, LagWindow past) {
    double sum = 0;
    for (int i = 0; i < LEVEL_POINTS; i++) {
      sum += past.back(i) - values[start + i];
    }
    return sum / LEVEL_POINTS;
  }

  private double distanceOf(int start, double shift, LagWindow past) {
    double distance = 0;
    for (int i = COMPARED - 1; i >= 0; i--) {
      distance = DECAY * distance + Math.abs(past.back(i) - values[start + i] - shift);
    }
    return distance;
  }
}
