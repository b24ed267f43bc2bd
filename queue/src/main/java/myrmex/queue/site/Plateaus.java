package myrmex.queue.site;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import myrmex.queue.Run;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Pool;

/**
 * Infers the capacity over time of a cluster whose log names no hosts: from the weeks in which the
 * load kept reaching the same level, well below its size, while jobs waited for more.
 */
final class Plateaus {
  private static final double WEEK_S = 7 * 24 * Run.HOUR;
  private static final double HIGHEST = 0.9;

  /** Peaks that differ by less than this factor are the same level. */
  private static final double ALIKE = 1.05;

  /** Runs may seem to overlap for this share of the time, by faults of the log. */
  private static final double OVERLAPS = 0.005;

  private static final int LEAST_WEEKS = 2;
  private static final int LEAST_WITNESSES = 10;
  private static final int LEAST_USERS = 3;

  /** It is pressed if its peak is low, and yet jobs waited for it. */
  private record Week(double fromS, long peak, boolean pressed) {}

  private Plateaus() {}

  static List<Pool.Level> of(History history, long cores) {
    List<Week> weeks = weeks(history, cores);
    boolean[] taken = new boolean[weeks.size()];
    TreeMap<Double, Double> shares = new TreeMap<>();
    List<Integer> pressed = new ArrayList<>();
    for (int week = 0; week < weeks.size(); week++) {
      if (weeks.get(week).pressed()) {
        pressed.add(week);
      }
    }
    pressed.sort(Comparator.comparingLong(week -> weeks.get(week).peak()));
    for (int seed : pressed) {
      long peak = weeks.get(seed).peak();
      int first = seed;
      int end = seed + 1;
      while (first > 0 && !taken[first - 1] && weeks.get(first - 1).peak() <= ALIKE * peak) {
        first--;
      }
      while (end < taken.length && !taken[end] && weeks.get(end).peak() <= ALIKE * peak) {
        end++;
      }
      List<Week> stretch = weeks.subList(first, end);
      if (!taken[seed]
          && stretch.stream().filter(own -> own.pressed() && own.peak() >= peak).count()
              >= LEAST_WEEKS) {
        Arrays.fill(taken, first, end, true);
        long level = stretch.stream().mapToLong(Week::peak).max().orElseThrow();
        shares.subMap(weeks.get(first).fromS(), weeks.get(first).fromS() + WEEK_S).clear();
        shares.put(weeks.get(first).fromS(), (double) level / cores);
        if (end < taken.length && !taken[end]) {
          shares.put(history.busy.risesOver(peak * ALIKE, weeks.get(end).fromS()), 1.0);
        }
      }
    }
    return shares.entrySet().stream()
        .map(level -> new Pool.Level(level.getKey(), level.getValue()))
        .toList();
  }

  /** Those in which a job started while the log shows the whole load. */
  private static List<Week> weeks(History history, long cores) {
    Map<Double, List<LoggedJob>> starts =
        history.started.stream()
            .filter(job -> job.startS() >= history.fromS && job.startS() <= history.completeS)
            .collect(
                Collectors.groupingBy(
                    job ->
                        history.fromS
                            + Math.floor((job.startS() - history.fromS) / WEEK_S) * WEEK_S,
                    TreeMap::new,
                    Collectors.toList()));
    List<Week> weeks = new ArrayList<>();
    starts.forEach(
        (fromS, jobs) -> {
          long peak =
              history.busy.usualPeak(fromS, Math.min(history.untilS, fromS + WEEK_S), OVERLAPS);
          List<String> users =
              jobs.stream()
                  .filter(job -> waitedFor(peak, job, history, cores))
                  .map(job -> job.owner().user())
                  .toList();
          boolean pressed =
              peak <= HIGHEST * cores
                  && users.size() >= LEAST_WITNESSES
                  && (users.contains("") || users.stream().distinct().count() >= LEAST_USERS);
          weeks.add(new Week(fromS, peak, pressed));
        });
    return weeks;
  }

  /** Whether it waited at the peak, although the whole cluster had room, and then filled it. */
  private static boolean waitedFor(long peak, LoggedJob job, History history, long cores) {
    double beforeS = job.startS() - History.REACTION_S;
    long needed = history.busy.at(beforeS) + job.cores();
    return job.eligibleS() < beforeS
        && needed > peak
        && needed <= cores
        && history.busy.at(job.startS()) * ALIKE >= peak;
  }
}
