package myrmex.queue.replay;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import myrmex.queue.Run;

/**
 * Cores that some queues share.
 *
 * @param hostCores those of its usual host, by which it grows and shrinks; 1 if that is unknown
 * @param levels in the order of their times; before the first, all cores are in service
 * @param usableShare of the cores in service, those that jobs can fill
 * @param nodeCores a job takes at least this on each of its hosts; 1 where jobs share nodes
 */
public record Pool(
    Set<String> queues,
    long cores,
    long hostCores,
    List<Level> levels,
    double usableShare,
    long nodeCores,
    List<Limit> limits)
    implements Serializable {
  /** The share of the cores that is in service from a time on. */
  public record Level(double fromS, double share) implements Serializable {}

  /** One without a rule. */
  public static Pool of(Set<String> queues, long cores) {
    return new Pool(queues, cores, 1, List.of(), 1, 1, List.of());
  }

  public Pool withHostCores(long other) {
    return new Pool(queues, cores, other, levels, usableShare, nodeCores, limits);
  }

  public Pool withLevels(List<Level> others) {
    return new Pool(queues, cores, hostCores, others, usableShare, nodeCores, limits);
  }

  public Pool withUsableShare(double other) {
    return new Pool(queues, cores, hostCores, levels, other, nodeCores, limits);
  }

  public Pool withNodeCores(long other) {
    return new Pool(queues, cores, hostCores, levels, usableShare, other, limits);
  }

  public Pool withLimits(List<Limit> others) {
    return new Pool(queues, cores, hostCores, levels, usableShare, nodeCores, others);
  }

  /** The cores that jobs can fill while all are in service. */
  public long usableCores() {
    return room(1).usable();
  }

  /** While this share of the cores is in service. */
  Room room(double share) {
    long usable = Math.max(1, Math.round(cores * share * usableShare));
    return new Room(usable, Math.max(0, Math.round(cores * share) - usable));
  }

  /** The cores that a job keeps from others. Without hosts, it has as few nodes as hold it. */
  public long coresTaken(LoggedJob job) {
    if (nodeCores == 1) {
      return job.cores();
    }
    long taken = job.hosts().isEmpty() ? (job.cores() + nodeCores - 1) / nodeCores * nodeCores : 0;
    for (Run.Host host : job.hosts()) {
      taken += Math.max(host.cores(), nodeCores);
    }
    return Math.max(job.cores(), taken);
  }

  /** With its queues' caps in proportion. */
  public Pool resized(long others) {
    double factor = (double) others / cores;
    return new Pool(
        queues,
        others,
        hostCores,
        levels,
        usableShare,
        nodeCores,
        limits.stream().map(limit -> limit.scaled(factor, hostCores)).toList());
  }
}
