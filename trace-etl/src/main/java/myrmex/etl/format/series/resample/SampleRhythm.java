package myrmex.etl.format.series.resample;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.etl.derive.StateText;
import myrmex.etl.schema.SeriesGrid;

/**
 * How often one metric of one series was sampled, over a stretch of time. All times are in seconds.
 *
 * @param step the commonest interval, or the median if none is common; 0 for a lone sample
 * @param phase what the times leave over when divided by the step, but for jitter; or {@link
 *     #ADRIFT}
 * @param regular whether most intervals, and two at least, are about the step
 */
record SampleRhythm(long step, long phase, boolean regular, long samples) {
  /** A collector that is asked for a sample a minute manages one every 59 or 61 s. */
  static final double JITTER = 0.05;

  /** So many intervals are a rhythm, and not a few samples with gaps between them. */
  static final int ENOUGH_INTERVALS = 8;

  /** The phase of samples that keep none. */
  static final long ADRIFT = -1;

  private static final double COMMON_SHARE = 0.1;
  private static final long MINUTE = 60;

  /** From the first times of a stretch of so many samples. They are distinct, and in order. */
  static SampleRhythm of(long[] times, long samples) {
    long[] intervals =
        IntStream.range(1, times.length).mapToLong(i -> times[i] - times[i - 1]).sorted().toArray();
    if (intervals.length == 0) {
      return new SampleRhythm(0, times[0], false, samples);
    }
    long step = stepOf(intervals);
    long near = Arrays.stream(intervals).filter(interval -> agree(interval, step)).count();
    Phases phases = new Phases(step);
    Arrays.stream(times).forEach(time -> phases.add(time, 1));
    return new SampleRhythm(
        step,
        phases.usual(JITTER).orElse(ADRIFT),
        near >= 2 && 2 * near > intervals.length,
        samples);
  }

  static SampleRhythm read(DataInput state) throws IOException {
    return new SampleRhythm(
        StateText.read(state),
        StateText.read(state),
        StateText.read(state) == 1,
        StateText.read(state));
  }

  void save(DataOutput state) throws IOException {
    StateText.write(state, step, phase, regular ? 1 : 0, samples);
  }

  /** By how much its samples come after the nearest start of a slot, if it has the grid's step. */
  long lagMicros(SeriesGrid grid) {
    if (!regular || phase == ADRIFT || step * SeriesGrid.SECOND != grid.step()) {
      return 0;
    }
    long half = grid.step() / 2;
    return Math.floorMod(phase * SeriesGrid.SECOND - grid.phase() + half, grid.step()) - half;
  }

  /** Whether it is regular for so long that its intervals are no gaps. */
  boolean isSteady() {
    return regular && samples > ENOUGH_INTERVALS;
  }

  /** Whether two intervals are the same but for jitter at both ends. */
  static boolean agree(long one, long other) {
    return Math.abs(one - other) <= 2 * JITTER * Math.max(one, other);
  }

  /**
   * How long a sample stands for. A few irregular ones show no step, and have gaps between them.
   */
  long holdSeconds(long usualStep) {
    if (step == 0) {
      return usualStep;
    }
    return regular || samples > ENOUGH_INTERVALS ? step : Math.min(step, usualStep);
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
