package myrmex.queue.usage;

import java.util.List;
import myrmex.queue.Ending;
import myrmex.queue.Run;

/** A run for a test to alter. As made, it is one that wastes nothing. */
final class Job {
  String user = "ann";
  String account = "physics";
  String queue = "batch";
  double start;
  double wait = 60;
  double held;
  double duration = 3600;
  long cores = 4;
  double gpus = Double.NaN;
  double limit = 4500;
  double cpuShare = 0.95;
  double memoryShare = 0.8;
  List<String> hosts = List.of("n0");
  Ending ending = Ending.FINISHED;

  Run run() {
    double memory = 8.0 * (1L << 30);
    return new Run(
        new Run.Owner(user, account, queue),
        wait,
        wait - held,
        start,
        start + duration,
        duration,
        new Run.Request(cores, gpus, memory, limit),
        new Run.Use(cores * duration, cpuShare, memoryShare * memory),
        hosts.stream().map(host -> new Run.Host(host, cores / hosts.size())).toList(),
        ending,
        true);
  }
}
