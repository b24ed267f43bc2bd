package myrmex.learning.demand;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import myrmex.core.Curve;

/**
 * Curves as a score counts them: what was not measured is no load.
 *
 * @param times those at which some series has a point
 */
public record MeasuredLoads(List<Curve> curves, long[] times) {
  /** They are put in the order of their names. */
  public static MeasuredLoads of(List<Curve> curves) {
    return new MeasuredLoads(
        curves.stream().sorted(Comparator.comparing(Curve::name)).toList(),
        curves.stream()
            .flatMapToLong(curve -> Arrays.stream(curve.times()))
            .distinct()
            .sorted()
            .toArray());
  }

  public Loads loads() {
    return new Loads(
        curves.stream().map(Curve::name).toList(), times, curves.stream().map(this::row).toList());
  }

  private double[] row(Curve curve) {
    double[] row = new double[curve.values().length * times.length];
    for (int point = 0; point < curve.size(); point++) {
      int step = Arrays.binarySearch(times, curve.times()[point]);
      for (int metric = 0; metric < curve.values().length; metric++) {
        double value = curve.values()[metric][point];
        row[metric * times.length + step] = Double.isNaN(value) ? 0 : value;
      }
    }
    return row;
  }

  /** How many steps between a series' first point and its last lack the value of some metric. */
  public long gaps() {
    long gaps = 0;
    for (Curve curve : curves) {
      gaps += curve.span() - curve.size();
      for (int point = 0; point < curve.size(); point++) {
        boolean lacking = false;
        for (double[] values : curve.values()) {
          lacking |= Double.isNaN(values[point]);
        }
        gaps += lacking ? 1 : 0;
      }
    }
    return gaps;
  }
}
