package myrmex.learning.sleep;

import myrmex.learning.room.TimedJob;

/**
 * A job that comes to the room.
 *
 * @param number its place among the arrivals of its episode
 * @param arrivalS from the start of the episode; negative during the warm-up
 * @param dueS when it starts in a room that is always on; the episode's end if it does not
 * @param seconds how long it still runs, which only a planner with hindsight may see
 */
public record Job(int number, TimedJob logged, int arrivalS, int dueS, int seconds) {
  public int cores() {
    return logged.cores();
  }

  public double expectedUtilisation() {
    return logged.expectedUtilisation();
  }
}
