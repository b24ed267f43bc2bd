package myrmex.learning.allocator;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import myrmex.core.FormatVersion;
import myrmex.learning.ModelFile;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.JobRequest;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.Scenario;
import myrmex.learning.thermal.ThermalModel;

/**
 * A trained policy, and what it was trained for.
 *
 * @param model the fingerprint of the thermal model
 * @param seenJobs a hash of each job of its training days, sorted
 */
public record Allocator(
    QNetwork network, long model, RewardWeights reward, CoolingCurve cooling, long[] seenJobs) {
  /** How it is stored. */
  public static final ModelFile<Allocator> FILE =
      new ModelFile<>(Allocator.class, FormatVersion.POLICY, "thermal train");

  public static Allocator trainedIn(Scenario scenario, QNetwork network) throws IOException {
    return new Allocator(
        network,
        ModelFile.fingerprint(scenario.model()),
        scenario.reward(),
        scenario.cooling(),
        scenario.jobs().stream().mapToLong(Allocator::hash).distinct().sorted().toArray());
  }

  private static long hash(JobRequest job) {
    return ((job.day() * 293 + job.stepOfDay()) * 1009 + job.cores()) * 10_007 + job.steps();
  }

  public boolean belongsTo(ThermalModel other) throws IOException {
    return model == ModelFile.fingerprint(other);
  }

  /** These jobs, without the days of which training saw any job. */
  public List<JobRequest> unseen(List<JobRequest> jobs) {
    Set<Long> seenDays =
        jobs.stream()
            .filter(job -> Arrays.binarySearch(seenJobs, hash(job)) >= 0)
            .map(JobRequest::day)
            .collect(Collectors.toSet());
    return jobs.stream().filter(job -> !seenDays.contains(job.day())).toList();
  }
}
