package myrmex.queue.replay;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives a job without a request the longest one of its queue, or else of the log, or else a day.
 */
final class Requests {
  private static final double DAY_S = 86_400;

  private final Map<String, Double> longest = new HashMap<>();
  private final double longestOfAll;

  Requests(List<LoggedJob> jobs) {
    for (LoggedJob job : jobs) {
      if (job.requestS() > 0) {
        longest.merge(job.owner().queue(), job.requestS(), Math::max);
      }
    }
    longestOfAll = longest.values().stream().max(Double::compare).orElse(DAY_S);
  }

  double of(LoggedJob job) {
    return Math.max(
        1,
        job.requestS() > 0
            ? job.requestS()
            : longest.getOrDefault(job.owner().queue(), longestOfAll));
  }
}
