package myrmex.learning.allocator;

import java.io.IOException;
import myrmex.learning.ModelFile;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.Scenario;

/** A policy for a room that is always on, and what it was trained for. */
public record Allocator(
    QNetwork network, long model, RewardWeights reward, CoolingCurve cooling, long[] seenJobs)
    implements TrainedPolicy {
  public static Allocator trainedIn(Scenario scenario, QNetwork network) throws IOException {
    return new Allocator(
        network,
        ModelFile.fingerprint(scenario.model()),
        scenario.reward(),
        scenario.cooling(),
        TrainedPolicy.hashes(scenario.jobs()));
  }
}
