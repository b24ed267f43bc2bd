package myrmex.jobs.pack;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.packing.Demands;
import myrmex.core.Curve;
import org.apache.commons.math3.special.Erf;
import org.apache.commons.math3.stat.StatUtils;

/** A way to say what a series will need of one metric at some later times. */
@FunctionalInterface
interface Prediction {
  /**
   * What the series is to be given at each time.
   *
   * @param past its curve of that metric alone, without gaps
   * @param risk the chance that it needs more at any one time
   */
  double[] of(Curve past, long[] times, double risk);

  /** The past's quantile; at risk 0 its peak. */
  Prediction PAST_PEAKS =
      (past, times, risk) -> {
        double level = quantile(past, risk);
        return Arrays.stream(times).mapToDouble(time -> level).toArray();
      };

  /** For past times: the curve itself, cut off at that quantile. */
  Prediction PAST_CURVES =
      (past, times, risk) -> {
        double level = quantile(past, risk);
        return Arrays.stream(times)
            .mapToInt(past::pointAt)
            .mapToDouble(point -> point < 0 ? 0 : Math.min(level, past.value(point)))
            .toArray();
      };

  /** The last value, with headroom from how far the curve has moved over as many steps before. */
  Prediction PERSISTENCE =
      (past, times, risk) ->
          Arrays.stream(times)
              .mapToDouble(
                  time -> {
                    int lag =
                        (int)
                            Math.min(
                                (time - past.lastTime()) / past.stepSeconds(), past.size() / 2);
                    double squares =
                        IntStream.range(lag, past.size())
                            .mapToDouble(point -> past.value(point) - past.value(point - lag))
                            .map(change -> change * change)
                            .average()
                            .orElseThrow();
                    return past.value(past.size() - 1) + deviations(risk) * Math.sqrt(squares);
                  })
              .toArray();

  static double quantile(Curve past, double risk) {
    return StatUtils.percentile(past.values()[0], 100 * (1 - risk));
  }

  /** How many deviations above its mean a normal value lies with this chance. */
  static double deviations(double risk) {
    return Math.sqrt(2) * Erf.erfcInv(2 * risk);
  }

  /**
   * With one prediction for each metric. No series is given less than nothing, or more than a host.
   */
  static Demands demands(
      List<Prediction> byMetric, List<Curve> pasts, HostSize size, long[] times, double risk) {
    Demands.requireSize(pasts.size(), byMetric.size(), times.length);
    return size.demands(
        pasts.stream().map(Curve::name).toList(),
        times,
        pasts.stream()
            .map(
                past ->
                    IntStream.range(0, byMetric.size())
                        .boxed()
                        .flatMapToDouble(
                            metric ->
                                Arrays.stream(
                                        byMetric.get(metric).of(past.select(metric), times, risk))
                                    .map(
                                        value ->
                                            Math.max(0, Math.min(size.capacity()[metric], value))))
                        .toArray())
            .toList());
  }
}
