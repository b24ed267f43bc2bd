package myrmex.queue.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import myrmex.queue.Run;
import myrmex.queue.replay.LoggedJob;

/** A job's part of one host. */
record Stay(LoggedJob job, long cores) {
  /** For each host, in the order of the jobs. Those that took no time are left out. */
  static Map<String, List<Stay>> byHost(List<LoggedJob> jobs) {
    Map<String, List<Stay>> stays = new TreeMap<>();
    for (LoggedJob job : jobs) {
      for (Run.Host host : job.runS() > 0 ? job.hosts() : List.<Run.Host>of()) {
        stays
            .computeIfAbsent(host.name(), unused -> new ArrayList<>())
            .add(new Stay(job, Math.max(1, host.cores())));
      }
    }
    return stays;
  }

  double startS() {
    return job.startS();
  }

  double endS() {
    return job.endS();
  }

  String queue() {
    return job.owner().queue();
  }

  double coreSeconds() {
    return cores * job.runS();
  }
}
