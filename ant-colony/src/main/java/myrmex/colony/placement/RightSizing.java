package myrmex.colony.placement;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import myrmex.colony.packing.Demands;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.descriptive.rank.Percentile;

/** Compares what each VM used with what it was given, and advises a size for each metric. */
public final class RightSizing {
  /** A VM's verdict is the first here that any of its metrics has. */
  public enum Verdict {
    TOO_SMALL,
    TOO_LITTLE_HISTORY,
    IDLE,
    TOO_LARGE,
    RIGHT,
    /** The provisioned size is not known. */
    NO_SIZE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  /**
   * For one metric of one VM.
   *
   * @param size as provisioned; NaN if unknown
   * @param used the level that the advice rests on
   * @param advised the same as {@code size} if there is no reason to change it
   */
  public record Advice(Verdict verdict, double size, double peak, double used, double advised) {}

  /** For one VM, with its metrics in the order of the demands. */
  public record Vm(String series, List<Advice> metrics) {
    public Verdict verdict() {
      return metrics.stream().map(Advice::verdict).sorted().findFirst().orElseThrow();
    }
  }

  private static final Duration LEAST_HISTORY = Duration.ofDays(1);
  private static final Duration LEAST_HISTORY_TO_SHRINK = Duration.ofDays(3);
  private static final Duration LEAST_IDLE_HISTORY = Duration.ofDays(7);
  private static final Duration SUSTAINED = Duration.ofMinutes(30);
  private static final double HEADROOM = 1.25;

  // Shares of the provisioned size.
  private static final double FULL = 0.9;
  private static final double IDLE = 0.05;
  private static final double WORTH_SHRINKING_TO = 0.75;
  private static final double SMALLEST = 0.5;
  private static final double SMALLEST_IF_IDLE = 0.25;

  private final Demands measured;
  private final long stepSeconds;

  private RightSizing(Demands measured) {
    this.measured = measured;
    long[] times = measured.times();
    stepSeconds =
        IntStream.range(1, times.length)
            .mapToLong(step -> times[step] - times[step - 1])
            .min()
            .orElse(1);
  }

  /**
   * The advice for each series. A series' history runs from its first value above 0 to its last.
   *
   * @param measured with times in seconds
   * @param sizes for each metric, the provisioned size of each series; NaN where it is unknown
   */
  public static List<Vm> advise(Demands measured, List<double[]> sizes) {
    RightSizing sizing = new RightSizing(measured);
    return IntStream.range(0, measured.size()).mapToObj(one -> sizing.vm(one, sizes)).toList();
  }

  private Vm vm(int one, List<double[]> sizes) {
    double[] values = measured.values().get(one);
    int steps = measured.times().length;
    int first = steps;
    int end = 0;
    for (int place = 0; place < values.length; place++) {
      if (values[place] > 0) {
        first = Math.min(first, place % steps);
        end = Math.max(end, place % steps + 1);
      }
    }
    int from = Math.min(first, end);
    int to = end;
    return new Vm(
        measured.series().get(one),
        IntStream.range(0, sizes.size())
            .mapToObj(
                metric ->
                    advice(
                        metric,
                        Arrays.copyOfRange(values, metric * steps + from, metric * steps + to),
                        sizes.get(metric)[one]))
            .toList());
  }

  private Advice advice(int metric, double[] curve, double size) {
    if (curve.length == 0) {
      return new Advice(Verdict.TOO_LITTLE_HISTORY, size, 0, 0, size);
    }
    // A VM that is short of CPU runs slower. One that is short of anything else may fail.
    boolean throttles = measured.metrics().get(metric).toLowerCase(Locale.ROOT).contains("cpu");
    double peak = StatUtils.max(curve);
    double used = throttles ? Math.max(percentile(curve, 99.9), sustained(curve)) : peak;
    double needed = Math.min(roundedUp(used * HEADROOM), measured.capacity()[metric]);
    if (curve.length < stepsIn(Double.isNaN(size) ? LEAST_HISTORY_TO_SHRINK : LEAST_HISTORY)) {
      return new Advice(Verdict.TOO_LITTLE_HISTORY, size, peak, used, size);
    }
    if (Double.isNaN(size)) {
      return new Advice(Verdict.NO_SIZE, size, peak, used, needed);
    }
    if ((throttles ? percentile(curve, 99) : peak) > FULL * size || used > size * Site.TOLERANCE) {
      return new Advice(Verdict.TOO_SMALL, size, peak, used, Math.max(needed, size));
    }
    if (curve.length < stepsIn(LEAST_HISTORY_TO_SHRINK) && needed < WORTH_SHRINKING_TO * size) {
      return new Advice(Verdict.TOO_LITTLE_HISTORY, size, peak, used, size);
    }
    if (throttles && peak < IDLE * size && curve.length >= stepsIn(LEAST_IDLE_HISTORY)) {
      return new Advice(Verdict.IDLE, size, peak, used, SMALLEST_IF_IDLE * size);
    }
    return needed < WORTH_SHRINKING_TO * size
        ? new Advice(Verdict.TOO_LARGE, size, peak, used, Math.max(needed, SMALLEST * size))
        : new Advice(Verdict.RIGHT, size, peak, used, size);
  }

  private long stepsIn(Duration time) {
    return Math.max(2, time.toSeconds() / stepSeconds);
  }

  private static double percentile(double[] curve, double percent) {
    return new Percentile(percent)
        .withEstimationType(Percentile.EstimationType.R_1)
        .evaluate(curve);
  }

  /** The highest mean of half an hour. */
  private double sustained(double[] curve) {
    long steps = Math.max(1, SUSTAINED.toSeconds() / stepSeconds);
    int window = (int) Math.min(curve.length, steps);
    double sum = 0;
    double most = 0;
    for (int step = 0; step < curve.length; step++) {
      sum += curve[step] - (step >= window ? curve[step - window] : 0);
      most = Math.max(most, sum);
    }
    return most / window;
  }

  /** To three digits, once the error of adding doubles is taken off. */
  private static double roundedUp(double size) {
    return BigDecimal.valueOf(size)
        .round(new MathContext(9))
        .round(new MathContext(3, RoundingMode.CEILING))
        .doubleValue();
  }
}
