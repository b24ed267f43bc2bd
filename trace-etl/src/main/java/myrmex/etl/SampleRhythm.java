package myrmex.etl;

import java.util.Arrays;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How often one metric of one series was sampled, over a stretch of time. All times are in seconds.
 *
 * @param step the commonest interval, or the median if none is common; 0 for a lone sample
 * @param phase what most times leave over when divided by the step; 0 if they do not agree
 * @param regular whether most intervals, and two at least, are about the step
 */
record SampleRhythm(long step, long phase, boolean regular, long samples) {
  /** A collector that is asked for a sample a minute manages one every 59 or 61 s. */
  static final double JITTER = 0.05;

  /** So many intervals are a rhythm, and not a few samples with gaps between them. */
  static final int ENOUGH_INTERVALS = 8;

  private static final double COMMON_SHARE = 0.1;
  private static final long MINUTE = 60;
  private static final long HOUR = 3600;

  /** From the first times of a stretch of so many samples. They are distinct, and in order. */
  static SampleRhythm of(long[] times, long samples) {
    long[] intervals =
        IntStream.range(1, times.length).mapToLong(i -> times[i] - times[i - 1]).sorted().toArray();
    if (intervals.length == 0) {
      return new SampleRhythm(0, times[0], false, samples);
    }
    long step = stepOf(intervals);
    long near = Arrays.stream(intervals).filter(interval -> agree(interval, step)).count();
    long[] phases = Arrays.stream(times).map(time -> Math.floorMod(time, step)).toArray();
    return new SampleRhythm(
        step,
        commonest(phases, Math.max(2, 0.5 * phases.length)).orElse(0),
        near >= 2 && 2 * near > intervals.length,
        samples);
  }

  /** Whether two intervals are the same but for jitter at both ends. */
  static boolean agree(long one, long other) {
    return Math.abs(one - other) <= 2 * JITTER * Math.max(one, other);
  }

  /** How long a sample stands for. Two that lie days apart have a gap between them. */
  long holdSeconds(long usualStep) {
    boolean believed = regular || samples > ENOUGH_INTERVALS || (step > 0 && step <= HOUR);
    return believed && step > 0 ? step : usualStep;
  }

  private static long stepOf(long[] sorted) {
    long step =
        commonest(sorted, COMMON_SHARE * sorted.length).orElse(sorted[(sorted.length - 1) / 2]);
    long exact = Arrays.stream(sorted).filter(interval -> interval == step).count();
    long minutes = Math.round((double) step / MINUTE) * MINUTE;
    boolean jittered = exact < 2 || 2 * exact <= sorted.length;
    return jittered && Math.abs(minutes - step) <= JITTER * step ? minutes : step;
  }

  /** The smallest of the commonest values, if it occurs this often. */
  private static OptionalLong commonest(long[] values, double least) {
    return Arrays.stream(values)
        .boxed()
        .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
        .entrySet()
        .stream()
        .filter(entry -> entry.getValue() >= least)
        .min(
            Map.Entry.<Long, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .map(entry -> OptionalLong.of(entry.getKey()))
        .orElse(OptionalLong.empty());
  }
}
