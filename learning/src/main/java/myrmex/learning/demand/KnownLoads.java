package myrmex.learning.demand;

import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;

/**
 * Measured curves with their gaps filled. In a gap, or where a metric was not measured, a series
 * takes the larger of the nearest values on either side.
 */
public final class KnownLoads {
  private final List<String> metrics;
  private final List<Curve> curves;
  private final long[] times;
  private long gaps;
  private long seriesWithGaps;

  /** Each curve has these metrics. They are put in the order of their names. */
  public KnownLoads(List<String> metrics, List<Curve> withGaps) {
    this.metrics = metrics;
    times = timesOf(withGaps);
    curves = withGaps.stream().sorted(Comparator.comparing(Curve::name)).map(this::filled).toList();
  }

  /** Without that, its gaps cannot be filled. */
  public static boolean hasEveryMetric(Curve curve) {
    return IntStream.range(0, curve.values().length)
        .allMatch(metric -> curve.select(metric).size() > 0);
  }

  private static long[] timesOf(List<Curve> curves) {
    LongStream.Builder times = LongStream.builder();
    long next = Long.MIN_VALUE;
    for (Curve curve :
        curves.stream().sorted(Comparator.comparingLong(curve -> curve.times()[0])).toList()) {
      for (long time = Math.max(next, curve.times()[0]);
          time <= curve.lastTime();
          time += curve.stepSeconds()) {
        times.add(time);
        next = time + curve.stepSeconds();
      }
    }
    return times.build().toArray();
  }

  private Curve filled(Curve curve) {
    long first = curve.times()[0];
    double[][] values = new double[metrics.size()][curve.span()];
    BitSet missing = new BitSet();
    for (int metric = 0; metric < values.length; metric++) {
      Curve measured = curve.select(metric);
      if (measured.size() == 0) {
        throw new BadInputException(
            "series %s has no value of %s at all; leave that metric or that series out."
                .formatted(BadInputException.quote(curve.name()), metrics.get(metric)));
      }
      for (int step = 0; step < curve.span(); step++) {
        int point = measured.pointAt(first + step * curve.stepSeconds());
        values[metric][step] =
            point >= 0
                ? measured.value(point)
                : Math.max(
                    measured.value(Math.max(0, -point - 2)),
                    measured.value(Math.min(measured.size() - 1, -point - 1)));
        missing.set(step, missing.get(step) || point < 0);
      }
    }
    gaps += missing.cardinality();
    seriesWithGaps += missing.isEmpty() ? 0 : 1;
    return new Curve(
        curve.name(),
        curve.kind(),
        curve.labels(),
        curve.stepSeconds(),
        LongStream.range(0, curve.span()).map(step -> first + step * curve.stepSeconds()).toArray(),
        values);
  }

  public List<String> metrics() {
    return metrics;
  }

  /** Without gaps. */
  public List<Curve> curves() {
    return curves;
  }

  /** Every step at which some series is there. */
  public long[] times() {
    return times;
  }

  public long lastTime() {
    return times[times.length - 1];
  }

  /** From the start of the first step to the end of the last. */
  public long seconds() {
    return lastTime() - times[0] + curves.get(0).stepSeconds();
  }

  /** How many steps were filled. */
  public long gaps() {
    return gaps;
  }

  public long seriesWithGaps() {
    return seriesWithGaps;
  }

  public Loads loads() {
    return Loads.of(curves, times);
  }
}
