package myrmex.queue.site;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.queue.Run;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Timetable;

/** Finds the hours of the week in which long jobs wait, week after week, and hardly ever start. */
final class Timetables {
  /** The bounds that are tried, from the longest down. */
  private static final double[] BOUNDS_H = {72, 48, 24, 16, 12, 8, 6, 4, 2, 1};

  private static final int LEAST_WEEKS = 4;
  private static final int MOST_WEEKS = 52;
  private static final double LEAST_EXPECTED = 8;

  /** An hour is closed if it has at most this share of the starts that are expected in it. */
  private static final double RARE = 0.1;

  private Timetables() {}

  static Timetable of(History history) {
    long lastHour = (long) Math.floor(history.untilS / Run.HOUR);
    long firstHour =
        Math.max((long) (history.fromS / Run.HOUR), lastHour - MOST_WEEKS * Timetable.HOURS);
    List<Double> longestS =
        new ArrayList<>(Collections.nCopies(Timetable.HOURS, Double.POSITIVE_INFINITY));
    for (double boundH : BOUNDS_H) {
      List<LoggedJob> longer =
          history.jobs.stream()
              .filter(job -> job.requestS() > boundH * Run.HOUR)
              .filter(job -> job.startS() >= firstHour * Run.HOUR)
              .toList();
      Steps waiting = Steps.waiting(longer);
      int[] weeks = new int[Timetable.HOURS];
      for (long hour = firstHour; hour < lastHour; hour++) {
        weeks[Timetable.hourOfWeek(hour)] += waiting.at(hour * Run.HOUR) > 0 ? 1 : 0;
      }
      int[] starts = new int[Timetable.HOURS];
      double waited = 0;
      for (LoggedJob job : longer) {
        if (job.startS() < history.untilS) {
          starts[Timetable.hourOfWeek((long) Math.floor(job.startS() / Run.HOUR))]++;
          waited += job.eligibleS() < Math.floor(job.startS() / Run.HOUR) * Run.HOUR ? 1 : 0;
        }
      }
      double perHour = waited / IntStream.of(weeks).sum();
      for (int hour = 0; hour < Timetable.HOURS; hour++) {
        double expected = perHour * weeks[hour];
        if (weeks[hour] >= LEAST_WEEKS
            && expected >= LEAST_EXPECTED
            && starts[hour] <= RARE * expected) {
          longestS.set(hour, boundH * Run.HOUR);
        }
      }
    }
    smooth(longestS);
    long open = Collections.frequency(longestS, Double.POSITIVE_INFINITY);
    return open == 0 || open == Timetable.HOURS
        ? Timetable.NONE
        : new Timetable(List.copyOf(longestS));
  }

  /** An hour that is the only open or the only closed one among its neighbours is so by chance. */
  private static void smooth(List<Double> longestS) {
    for (int hour = 0; hour < Timetable.HOURS; hour++) {
      double beforeS = longestS.get(Math.floorMod(hour - 1, Timetable.HOURS));
      double afterS = longestS.get((hour + 1) % Timetable.HOURS);
      boolean open = longestS.get(hour).isInfinite();
      if (Double.isInfinite(beforeS) != open && Double.isInfinite(afterS) != open) {
        longestS.set(hour, Math.max(beforeS, afterS));
      }
    }
  }
}
