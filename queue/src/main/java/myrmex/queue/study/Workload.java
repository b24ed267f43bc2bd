package myrmex.queue.study;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import myrmex.queue.load.Capacity;
import myrmex.queue.load.Utilisation;
import myrmex.queue.replay.LoggedJob;

/**
 * What a study replays.
 *
 * @param jobs in the order of their submissions; at least one is counted
 * @param capacity that of the cluster on which they ran
 * @param fromS before this time the log shows only some long jobs; negative infinity if it is whole
 */
public record Workload(List<LoggedJob> jobs, Capacity capacity, double fromS) {
  /**
   * With what {@code usage} makes of the same log.
   *
   * @param load empty if no run lasted any time; the largest job then stands for the cluster
   * @param cores those of the cluster, if the user gave them
   */
  public static Workload of(List<LoggedJob> jobs, Optional<Utilisation> load, OptionalLong cores) {
    if (load.isEmpty()) {
      long size = cores.orElse(jobs.stream().mapToLong(LoggedJob::cores).max().orElseThrow());
      Capacity.Basis basis = cores.isPresent() ? Capacity.Basis.GIVEN : Capacity.Basis.PEAK;
      return new Workload(jobs, new Capacity(size, size, basis, 0), Double.NEGATIVE_INFINITY);
    }
    double fromS = load.get().period().fromS();
    boolean sliced = jobs.stream().anyMatch(job -> job.counted() && job.startS() < fromS);
    return new Workload(jobs, load.get().capacity(), sliced ? fromS : Double.NEGATIVE_INFINITY);
  }

  /** For a log that lists every job since its first submission, however thin its start. */
  public Workload whole() {
    return new Workload(jobs, capacity, Double.NEGATIVE_INFINITY);
  }
}
