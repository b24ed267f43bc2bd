package myrmex.queue.forecast;

import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * When a cluster's capacity is likely to run out, from the trend of its weekly load. Times are in
 * epoch seconds, and null if they lie beyond the reach or the verdict has none.
 *
 * @param weeks those that it rests on, the oldest first
 * @param utilisation of the {@link #RECENT_WEEKS}
 * @param waitingCores their mean; NaN if the log has no waits
 * @param fullWeeks how many of the last {@link #LEAST_WEEKS} it was full in
 * @param reachS the trend is not extended past this
 * @param likelyS when the trend reaches the {@link #FULL_SHARE}
 * @param earliestS when the top of its band does
 * @param latestS when the bottom does
 */
public record CapacityOutlook(
    Verdict verdict,
    List<Week> weeks,
    double utilisation,
    double waitingCores,
    int fullWeeks,
    @Nullable Trend trend,
    @Nullable Long reachS,
    @Nullable Long likelyS,
    @Nullable Long earliestS,
    @Nullable Long latestS) {
  public static final int LEAST_WEEKS = 13;
  public static final int RECENT_WEEKS = 4;

  /**
   * Jobs never fill a cluster for a week: they do not fit exactly, and it drains for large ones.
   */
  public static final double FULL_SHARE = 0.8;

  /** From this share on it is full too, if as many cores wait as it has. */
  public static final double BUSY_SHARE = 0.6;

  /** Older weeks tell little of today's users. */
  private static final int MOST_WEEKS = 104;

  private static final long DAY_S = 86_400;

  /** What an administrator should expect. */
  public enum Verdict {
    TOO_SHORT,
    FULL,
    /** The load grows, and fills the cluster within the reach. */
    RUNS_OUT,
    /** It grows, but not so fast. */
    GROWS,
    /**
     * The weeks do not show that it grows, and rule out that it fills the cluster within the reach.
     */
    NO_GROWTH,
    /** They vary too much, for their number, to show either. */
    UNCLEAR;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Takes all weeks of a log, the oldest first. */
  public static CapacityOutlook of(List<Week> all, long cores) {
    List<Week> weeks = last(all, MOST_WEEKS);
    List<Week> recent = last(all, RECENT_WEEKS);
    double used =
        recent.stream().mapToDouble(Week::runningCores).average().orElse(Double.NaN) / cores;
    double waiting = recent.stream().mapToDouble(Week::waitingCores).average().orElse(Double.NaN);
    int fullWeeks =
        (int)
            last(all, LEAST_WEEKS).stream()
                .filter(week -> isFull(week.runningCores() / cores, week.waitingCores() / cores))
                .count();
    if (weeks.size() < LEAST_WEEKS) {
      return new CapacityOutlook(
          Verdict.TOO_SHORT, weeks, used, waiting, fullWeeks, null, null, null, null, null);
    }
    Trend trend = Trend.of(weeks);
    // A holiday or an outage does not give a full cluster room.
    if (isFull(used, waiting / cores) || 2 * fullWeeks > LEAST_WEEKS) {
      // What a full cluster runs does not show what its users want, so no trend is extended.
      return new CapacityOutlook(
          Verdict.FULL, weeks, used, waiting, fullWeeks, trend, null, null, null, null);
    }
    long nowS = weeks.get(weeks.size() - 1).middleS() + Week.SECONDS / 2;
    long reachS = nowS + weeks.size() / 2 * Week.SECONDS;
    double full = FULL_SHARE * cores;
    Long earliestS = firstDay(nowS, reachS, time -> trend.at(time) + trend.marginAt(time) - full);
    if (!trend.rises()) {
      return earliestS == null
          ? new CapacityOutlook(
              Verdict.NO_GROWTH, weeks, used, waiting, fullWeeks, trend, reachS, null, null, null)
          : new CapacityOutlook(
              Verdict.UNCLEAR, weeks, used, waiting, fullWeeks, null, null, null, null, null);
    }
    Long likelyS = firstDay(nowS, reachS, time -> trend.at(time) - full);
    return new CapacityOutlook(
        likelyS == null ? Verdict.GROWS : Verdict.RUNS_OUT,
        weeks,
        used,
        waiting,
        fullWeeks,
        trend,
        reachS,
        likelyS,
        earliestS,
        firstDay(nowS, reachS, time -> trend.at(time) - trend.marginAt(time) - full));
  }

  /** Takes shares of the capacity. */
  private static boolean isFull(double running, double waiting) {
    return running >= FULL_SHARE || (running >= BUSY_SHARE && waiting >= 1);
  }

  private static List<Week> last(List<Week> weeks, int count) {
    return List.copyOf(weeks.subList(Math.max(0, weeks.size() - count), weeks.size()));
  }

  private static @Nullable Long firstDay(long fromS, long toS, DoubleUnaryOperator excess) {
    return LongStream.iterate(fromS, time -> time <= toS, time -> time + DAY_S)
        .filter(time -> excess.applyAsDouble((double) time) >= 0)
        .boxed()
        .findFirst()
        .orElse(null);
  }
}
