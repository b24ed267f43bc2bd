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

  /** For each hour of the week, the starts of some jobs, and how many their waiting would give. */
  private static final class Starts {
    final int[] seen = new int[Timetable.HOURS];

    /** Those in which one of them still waited at the hour's end. */
    final int[] weeks = new int[Timetable.HOURS];

    final double perHour;

    Starts(History history, double overH, double mostH) {
      long lastHour = hourOf(history.untilS);
      long firstHour = Math.max(hourOf(history.fromS), lastHour - MOST_WEEKS * Timetable.HOURS);
      List<LoggedJob> jobs =
          history.jobs.stream()
              .filter(
                  job -> job.requestS() > overH * Run.HOUR && job.requestS() <= mostH * Run.HOUR)
              .filter(job -> hourOf(job.startS()) >= firstHour)
              .toList();
      Steps waiting = Steps.waiting(jobs);
      for (long hour = firstHour; hour < lastHour; hour++) {
        weeks[Timetable.hourOfWeek(hour)] += waiting.at((hour + 1) * Run.HOUR - 1) > 0 ? 1 : 0;
      }
      double waited = 0;
      for (LoggedJob job : jobs) {
        if (job.startS() < history.untilS) {
          seen[Timetable.hourOfWeek(hourOf(job.startS()))]++;
          waited += hourOf(job.eligibleS()) < hourOf(job.startS()) ? 1 : 0;
        }
      }
      perHour = waited / Math.max(1, IntStream.of(weeks).sum());
    }

    boolean areRare(int hour, double leastExpected) {
      double expected = perHour * weeks[hour];
      return expected >= leastExpected && seen[hour] <= RARE * expected;
    }
  }

  private static long hourOf(double timeS) {
    return (long) Math.floor(timeS / Run.HOUR);
  }

  static Timetable of(History history) {
    List<Double> longestS =
        new ArrayList<>(Collections.nCopies(Timetable.HOURS, Double.POSITIVE_INFINITY));
    double aboveH = Double.POSITIVE_INFINITY;
    for (double boundH : BOUNDS_H) {
      Starts longer = new Starts(history, boundH, Double.POSITIVE_INFINITY);
      Starts next = new Starts(history, boundH, aboveH);
      for (int hour = 0; hour < Timetable.HOURS; hour++) {
        // The jobs just over the bound must show it too, or the longest would close it for all.
        if (longer.weeks[hour] >= LEAST_WEEKS
            && longer.areRare(hour, LEAST_EXPECTED)
            && next.areRare(hour, 1)) {
          longestS.set(hour, boundH * Run.HOUR);
        }
      }
      aboveH = boundH;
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
