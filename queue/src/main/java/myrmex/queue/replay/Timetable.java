package myrmex.queue.replay;

import java.io.Serializable;
import java.util.List;
import myrmex.queue.Run;

/**
 * The longest request that may start in each hour of the week, as where days are kept for short
 * jobs.
 *
 * @param longestS by the hour since Monday 00:00 UTC, and infinite in at least one; or else empty
 */
public record Timetable(List<Double> longestS) implements Serializable {
  public static final Timetable NONE = new Timetable(List.of());
  public static final int HOURS = 7 * 24;

  /** The epoch began on a Thursday. */
  private static final int EPOCH_HOUR = 3 * 24;

  public Timetable {
    if (!longestS.isEmpty()
        && (longestS.size() != HOURS || !longestS.contains(Double.POSITIVE_INFINITY))) {
      throw new IllegalArgumentException("a timetable needs 168 hours, and one without a bound");
    }
  }

  /** The longest request that may start at a time. */
  public double longestAt(double timeS) {
    return longestS.isEmpty()
        ? Double.POSITIVE_INFINITY
        : longestS.get(hourOfWeek((long) Math.floor(timeS / Run.HOUR)));
  }

  /** The hour of the week in which an hour since the epoch falls. */
  public static int hourOfWeek(long hour) {
    return Math.floorMod(hour + EPOCH_HOUR, HOURS);
  }
}
