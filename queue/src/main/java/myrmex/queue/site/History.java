package myrmex.queue.site;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import myrmex.queue.replay.LoggedJob;

/** What happened in a cluster, or in one of its pools, up to some time. */
final class History {
  /** A scheduler has acted on an arrival or an end within this time. */
  static final double REACTION_S = 180;

  /** Those submitted before the end, by their starts. Some start after it. */
  final List<LoggedJob> jobs;

  /** Those that started before the end. */
  final List<LoggedJob> started;

  /** The first end of a job. Before it, a slice of a log has only the long ones. */
  final double fromS;

  /** After it, the load only runs out. */
  final double lastSubmitS;

  /** The log's last submission. A log that was cut there lacks the jobs that ran after it. */
  final double completeS;

  final double untilS;
  final Steps busy;
  private final double[] endsS;

  History(List<LoggedJob> logged, double untilS) {
    this.untilS = untilS;
    jobs =
        logged.stream()
            .filter(job -> job.submitS() < untilS && job.waitS() >= 0)
            .sorted(Comparator.comparingDouble(LoggedJob::startS))
            .toList();
    started = jobs.subList(0, (int) jobs.stream().filter(job -> job.startS() < untilS).count());
    busy = Steps.running(started, LoggedJob::cores);
    endsS = started.stream().mapToDouble(LoggedJob::endS).sorted().toArray();
    lastSubmitS = jobs.stream().mapToDouble(LoggedJob::submitS).max().orElse(untilS);
    completeS = logged.stream().mapToDouble(LoggedJob::submitS).max().orElse(untilS);
    fromS = endsS.length == 0 ? untilS : Math.min(untilS, endsS[0]);
  }

  /** Whether a job ended between two times, both included. */
  boolean anyEnd(double firstS, double lastS) {
    int found = Arrays.binarySearch(endsS, firstS);
    return found >= 0 || (-found - 1 < endsS.length && endsS[-found - 1] <= lastS);
  }

  Map<String, List<LoggedJob>> startedBy(Function<LoggedJob, String> name) {
    return grouped(started, name);
  }

  static Map<String, List<LoggedJob>> grouped(
      List<LoggedJob> jobs, Function<LoggedJob, String> name) {
    return jobs.stream().collect(Collectors.groupingBy(name, TreeMap::new, Collectors.toList()));
  }

  /** How long a job waited once it was eligible. */
  static double queuedS(LoggedJob job) {
    return job.startS() - job.eligibleS();
  }
}
