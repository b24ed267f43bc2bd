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

  /**
   * The values, newest first, and then the same as of one, two and more points ago. So a stretch
   * has one place in all of them, which lets the compiler measure several stretches at once.
   */
  private final double[][] values = new double[COMPARED][KEPT];

  private final double[] shifts = new double[KEPT];
  private final double[] measured = new double[KEPT];
  private int count;

  void learn(double value) {
    double[] newest = values[COMPARED - 1];
    System.arraycopy(values[0], 0, newest, 1, KEPT - 1);
    newest[0] = value;
    System.arraycopy(values, 0, values, 1, COMPARED - 1);
    values[0] = newest;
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
    measure(past);
    for (int start = 1; start + COMPARED <= count; start++) {
      double distance = measured[start];
      int place = NEIGHBOURS - 1;
      if (distance < distances[place]) {
        for (; place > 0 && distance < distances[place - 1]; place--) {
          distances[place] = distances[place - 1];
          successors[place] = successors[place - 1];
        }
        distances[place] = distance;
        successors[place] = values[0][start - 1] + shifts[start];
      }
    }
    Arrays.sort(successors);
    return successors[NEIGHBOURS / 2];
  }

  /** Sets how far each stretch lies below the present level, and its distance once it is moved. */
  private void measure(LagWindow past) {
    Arrays.fill(shifts, 0);
    for (int i = 0; i < LEVEL_POINTS; i++) {
      double present = past.back(i);
      double[] earlier = values[i];
      for (int start = 0; start < count; start++) {
        shifts[start] += present - earlier[start];
      }
    }
    for (int start = 0; start < count; start++) {
      shifts[start] /= LEVEL_POINTS;
    }
    Arrays.fill(measured, 0);
    for (int i = COMPARED - 1; i >= 0; i--) {
      double present = past.back(i);
      double[] earlier = values[i];
      for (int start = 0; start < count; start++) {
        measured[start] =
            DECAY * measured[start] + Math.abs(present - earlier[start] - shifts[start]);
      }
    }
  }
}
