package myrmex.learning.demand;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import myrmex.core.Curve;

/**
 * The steps after the last known one.
 *
 * @param active the pasts of the series that are expected in them
 * @param ended the other series
 */
public record PlanningWindow(long[] times, List<Curve> active, List<Curve> ended) {
  private static final long DAY_SECONDS = 86_400;

  /** A series has ended if it has had no point for a day, nor for as long as the window lasts. */
  static PlanningWindow of(List<Curve> known, long now, long until) {
    long step = known.get(0).stepSeconds();
    Predicate<Curve> active = curve -> now - curve.lastTime() <= Math.max(DAY_SECONDS, until - now);
    return new PlanningWindow(
        LongStream.iterate(now + step, time -> time <= until, time -> time + step).toArray(),
        known.stream().filter(active).toList(),
        known.stream().filter(active.negate()).toList());
  }

  /** What the active series need at these times, by one estimator for each metric; at least 0. */
  Loads estimate(List<? extends Estimator> byMetric, long[] at, double risk) {
    List<double[]> rows = new ArrayList<>();
    for (Curve past : active) {
      double[] row = new double[byMetric.size() * at.length];
      for (int metric = 0; metric < byMetric.size(); metric++) {
        double[] values = byMetric.get(metric).estimate(past.select(metric), at, risk);
        for (int step = 0; step < at.length; step++) {
          row[metric * at.length + step] = Math.max(0, values[step]);
        }
      }
      rows.add(row);
    }
    return new Loads(active.stream().map(Curve::name).toList(), at, rows);
  }
}
