package myrmex.etl.format.series.resample;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.etl.derive.StateText;
import myrmex.etl.schema.SeriesGrid;
import org.jspecify.annotations.Nullable;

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

  /** The rhythm of those, once there are enough of them. They are then dropped. */
  private @Nullable SampleRhythm judged;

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
    SampleRhythm before = rhythm();
    return (before.regular() || samples >= RUN)
        && !SampleRhythm.agree(before.step(), seconds(mean));
  }

  private void settle(long micros) {
    from = samples++ == 0 ? micros : from;
    last = micros;
    if (judged == null) {
      first.add(seconds(micros));
    }
    if (first.size() == TIMES_JUDGED) {
      judged = rhythm();
      first.clear();
    }
  }

  private SampleRhythm rhythm() {
    return judged == null
        ? SampleRhythm.of(first.toLongArray(), samples)
        : new SampleRhythm(judged.step(), judged.phase(), judged.regular(), samples);
  }

  private void close() {
    ended.add(new Stretch(from, seconds(last - from), rhythm()));
    first.clear();
    judged = null;
    samples = 0;
  }

  void save(DataOutput state) throws IOException {
    StateText.write(state, from, last, samples, interval, judged == null ? 0 : 1, ended.size());
    if (judged != null) {
      judged.save(state);
    }
    for (Stretch stretch : ended) {
      StateText.write(state, stretch.from(), stretch.seconds());
      stretch.rhythm().save(state);
    }
    for (LongArrayList times : List.of(recent, first)) {
      StateText.write(state, times.size());
      for (int i = 0; i < times.size(); i++) {
        StateText.write(state, times.getLong(i) - (i == 0 ? 0 : times.getLong(i - 1)));
      }
    }
  }

  /** Goes on from what {@link #save} wrote. */
  void resume(DataInput state) throws IOException {
    from = StateText.read(state);
    last = StateText.read(state);
    samples = StateText.read(state);
    interval = StateText.read(state);
    boolean isJudged = StateText.read(state) == 1;
    long stretches = StateText.read(state);
    judged = isJudged ? SampleRhythm.read(state) : null;
    while (ended.size() < stretches) {
      ended.add(
          new Stretch(StateText.read(state), StateText.read(state), SampleRhythm.read(state)));
    }
    for (LongArrayList times : List.of(recent, first)) {
      for (long left = StateText.read(state); left > 0; left--) {
        times.add(StateText.read(state) + (times.isEmpty() ? 0 : times.topLong()));
      }
    }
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
