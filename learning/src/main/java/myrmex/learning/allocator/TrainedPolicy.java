package myrmex.learning.allocator;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import myrmex.learning.ModelFile;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.thermal.ThermalModel;

/** What every stored policy says of its training. */
public interface TrainedPolicy {
  /** The fingerprint of the thermal model. */
  long model();

  RewardWeights reward();

  CoolingCurve cooling();

  /** The {@link #hashes} of the jobs of its training days. */
  long[] seenJobs();

  /** Sorted, and each once. */
  static long[] hashes(List<JobRequest> jobs) {
    return jobs.stream().mapToLong(TrainedPolicy::hash).distinct().sorted().toArray();
  }

  private static long hash(JobRequest job) {
    return ((job.day() * 293 + job.stepOfDay()) * 1009 + job.cores()) * 10_007 + job.steps();
  }

  default boolean belongsTo(ThermalModel other) throws IOException {
    return model() == ModelFile.fingerprint(other);
  }

  /** These jobs, without the days of which training saw any job. */
  default List<JobRequest> unseen(List<JobRequest> jobs) {
    Set<Long> seenDays =
        jobs.stream()
            .filter(job -> Arrays.binarySearch(seenJobs(), hash(job)) >= 0)
            .map(JobRequest::day)
            .collect(Collectors.toSet());
    return jobs.stream().filter(job -> !seenDays.contains(job.day())).toList();
  }
}
