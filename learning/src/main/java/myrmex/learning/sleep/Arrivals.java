package myrmex.learning.sleep;

import java.util.List;

/**
 * The jobs of one episode, in the order in which they are due. Those that would still be running
 * come at the start of the warm-up, which is not scored.
 *
 * @param days how many are scored, from time 0
 * @param firstDay of the {@link Period}, like {@code periodDays}
 * @param startDay the day of the period that time 0 falls on
 */
public record Arrivals(List<Job> jobs, int days, long firstDay, int periodDays, int startDay) {
  public static final int DAY_S = 86_400;
  public static final int WARM_UP_S = 4 * DAY_S;

  public int endS() {
    return days * DAY_S;
  }

  /** The day of the period that a time falls on, from 0. */
  public int dayAt(int timeS) {
    return Math.floorMod(startDay + Math.floorDiv(timeS, DAY_S), periodDays);
  }

  /** A time of the episode on the log's own clock. */
  public long logTimeS(int timeS) {
    return (firstDay + dayAt(timeS)) * DAY_S + Math.floorMod(timeS, DAY_S);
  }
}
