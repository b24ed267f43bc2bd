package myrmex.etl.format.series.resample;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import myrmex.etl.schema.SeriesGrid;

/**
 * Cuts the times of one metric of one series into stretches that each have one rhythm. A new one
 * starts with a run of equal intervals that differ from those before.
 */
final class Stretches {
  /**
   * Samples with one rhythm.
   *
   * @param from the first one's time, in microseconds
   * @param seconds from the first to the last
   */
  record Stretch(long from, long seconds, SampleRhythm rhythm) {}

  private static final int RUN = SampleRhythm.ENOUGH_INTERVALS + 1;

  /** At the end, a run has not had the time to get longer. */
  private static final int LAST_RUN = 4;

  private static final int TIMES_JUDGED = 1000;

  private final List<Stretch> ended = new ArrayList<>();

  /** The latest times, in microseconds, which may yet start a new stretch. */
  private final LongArrayList recent = new LongArrayList();

  /** The first times of the open stretch before those, in seconds. */
  private final LongArrayList first = new LongArrayList();

  private long from;
  private long last;
  private long samples;

  /** The interval of the open stretch's first run, in microseconds; 0 until it has one. */
  private long interval;

  /** Takes the next time, in microseconds. Times within one second count as one. */
  void add(long micros) {
    if (!recent.isEmpty() && seconds(micros) == seconds(recent.topLong())) {
      return;
    }
    if (recent.size() == RUN) {
      settle(recent.removeLong(0));
    }
    recent.add(micros);
    if (recent.size() == RUN && isSteady()) {
      startRun();
    }
  }

  /** Takes the recent times as a run. */
  private void startRun() {
    long mean = meanInterval();
    if (!SampleRhythm.agree(mean, interval)) {
      if (samples > 0 && (interval > 0 || differsFrom(mean))) {
        close();
      }
      interval = mean;
    }
  }

  private long meanInterval() {
    return (recent.topLong() - recent.getLong(0)) / (recent.size() - 1);
  }

  /** Whether the recent times are evenly spaced. */
  private boolean isSteady() {
    long mean = meanInterval();
    for (int i = 1; i < recent.size(); i++) {
      if (!SampleRhythm.agree(recent.getLong(i) - recent.getLong(i - 1), mean)) {
        return false;
      }
    }
    return true;
  }

  /** Whether the samples before the first run have a rhythm of their own. */
  private boolean differsFrom(long mean) {
    SampleRhythm before = SampleRhythm.of(first.toLongArray(), samples);
    return (before.regular() || samples >= RUN)
        && !SampleRhythm.agree(before.step(), seconds(mean));
  }

  private void settle(long micros) {
    from = samples++ == 0 ? micros : from;
    last = micros;
    if (first.size() < TIMES_JUDGED) {
      first.add(seconds(micros));
    }
  }

  private void close() {
    ended.add(
        new Stretch(from, seconds(last - from), SampleRhythm.of(first.toLongArray(), samples)));
    first.clear();
    samples = 0;
  }

  /** All stretches, once the last time is in. */
  List<Stretch> finish() {
    while (recent.size() > LAST_RUN && !isSteady()) {
      settle(recent.removeLong(0));
    }
    if (recent.size() >= LAST_RUN && isSteady()) {
      startRun();
    }
    recent.forEach(this::settle);
    if (samples > 0) {
      close();
    }
    return ended;
  }

  private static long seconds(long micros) {
    return Math.floorDiv(micros + SeriesGrid.SECOND / 2, SeriesGrid.SECOND);
  }
}
