package myrmex.queue.replay;

import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import myrmex.queue.Run;

/** When a pool's cores are in service, and for which requests. It keeps pace with the arrivals. */
final class Calendar {
  /**
   * What holds for a while.
   *
   * @param deadlineS by when a job's request must end
   * @param untilS the next change
   */
  record State(Room room, double deadlineS, double longestS, double untilS) {
    /** The longest request that may start. */
    double longestAt(double timeS) {
      return Math.min(longestS, deadlineS - timeS);
    }
  }

  private static final double NEVER = Double.POSITIVE_INFINITY;

  private final TreeMap<Double, Room> levels = new TreeMap<>();
  private final TreeMap<Double, Double> deadlines = new TreeMap<>();
  private final List<Double> timetable;
  private final Pace pace;

  Calendar(Site site, Pool pool, Pace pace) {
    this.pace = pace;
    this.timetable = site.timetable().longestS();
    levels.put(-NEVER, pool.room(1));
    pool.levels().forEach(level -> levels.put(pace.of(level.fromS()), pool.room(level.share())));
    deadlines.put(-NEVER, NEVER);
    for (Outage outage : site.outages()) {
      bound(outage.announcedS(), outage.fromS(), pace.of(outage.drainedS()));
      bound(outage.fromS(), outage.toS(), -NEVER);
    }
  }

  private void bound(double loggedFromS, double loggedToS, double latestS) {
    double fromS = pace.of(loggedFromS);
    double toS = pace.of(loggedToS);
    deadlines.put(toS, deadlines.floorEntry(toS).getValue());
    deadlines.put(fromS, deadlines.floorEntry(fromS).getValue());
    deadlines.subMap(fromS, toS).replaceAll((timeS, other) -> Math.min(other, latestS));
  }

  State at(double timeS) {
    double untilS =
        Math.min(
            Objects.requireNonNullElse(levels.higherKey(timeS), NEVER),
            Objects.requireNonNullElse(deadlines.higherKey(timeS), NEVER));
    double longestS = NEVER;
    if (!timetable.isEmpty()) {
      long hour = (long) Math.floor(pace.logged(timeS) / Run.HOUR);
      while (pace.of((hour + 1) * Run.HOUR) <= timeS) {
        hour++;
      }
      longestS = timetable.get(Timetable.hourOfWeek(hour));
      untilS = Math.min(untilS, pace.of((hour + 1) * Run.HOUR));
    }
    return new State(
        levels.floorEntry(timeS).getValue(),
        deadlines.floorEntry(timeS).getValue(),
        longestS,
        untilS);
  }
}
