package myrmex.queue.forecast;

import java.util.ArrayList;
import java.util.List;
import myrmex.core.Curve;
import myrmex.queue.load.Load;
import myrmex.queue.load.Period;

/**
 * The mean load of seven days.
 *
 * @param waitingCores NaN if the log has no waits
 */
public record Week(long middleS, double runningCores, double waitingCores) {
  public static final long SECONDS = 7 * 86_400;

  /** With fewer, the weekly cycle would show in the mean. */
  private static final double LEAST_COVERED_S = 6 * 86_400;

  /** Counted back from the period's end, the oldest first, and without those that a gap spoils. */
  public static List<Week> in(Curve load, Period period) {
    // The load falls off where the jobs that had not ended are missing.
    long end = (long) period.toS() - (period.missesLastJobs() ? SECONDS : 0);
    long step = load.stepSeconds();
    List<Week> weeks = new ArrayList<>();
    int point = 0;
    for (long back = (end - (long) period.fromS()) / SECONDS; back > 0; back--) {
      long from = end - back * SECONDS;
      int points = 0;
      double running = 0;
      double waiting = 0;
      for (; point < load.size() && load.times()[point] < from + SECONDS; point++) {
        if (load.times()[point] >= from) {
          points++;
          running += load.values()[Load.RUNNING][point];
          waiting += load.values()[Load.WAITING][point];
        }
      }
      if (points * step >= LEAST_COVERED_S) {
        weeks.add(new Week(from + SECONDS / 2, running / points, waiting / points));
      }
    }
    return weeks;
  }
}
