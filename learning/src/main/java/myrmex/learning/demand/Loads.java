package myrmex.learning.demand;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import myrmex.core.Curve;

/**
 * What each series needs at each time.
 *
 * @param values for each series, the first metric at every one of the {@code times}, then the
 *     second, and so on
 */
public record Loads(List<String> series, long[] times, List<double[]> values) {
  /** Of curves without gaps. A series needs nothing before its first point or after its last. */
  public static Loads of(List<Curve> curves, long[] times) {
    List<double[]> rows = new ArrayList<>();
    for (Curve curve : curves) {
      double[] row = new double[curve.values().length * times.length];
      for (int step = 0; step < times.length; step++) {
        long point = (times[step] - curve.times()[0]) / curve.stepSeconds();
        if (point >= 0 && point < curve.size()) {
          for (int metric = 0; metric < curve.values().length; metric++) {
            row[metric * times.length + step] = curve.values()[metric][(int) point];
          }
        }
      }
      rows.add(row);
    }
    return new Loads(curves.stream().map(Curve::name).toList(), times, rows);
  }

  /** With no series given more than one host has of each metric. */
  public Loads cappedAt(double[] capacity) {
    List<double[]> rows = new ArrayList<>();
    for (double[] own : values) {
      double[] row = new double[own.length];
      Arrays.setAll(row, place -> Math.min(capacity[place / times.length], own[place]));
      rows.add(row);
    }
    return new Loads(series, times, rows);
  }
}
