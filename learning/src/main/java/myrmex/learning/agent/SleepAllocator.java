package myrmex.learning.agent;

import java.io.IOException;
import java.io.Serializable;
import myrmex.core.FormatVersion;
import myrmex.learning.ModelFile;
import myrmex.learning.allocator.Allocator;
import myrmex.learning.allocator.TrainedPolicy;
import myrmex.learning.room.CoolingCurve;
import myrmex.learning.room.RewardWeights;
import myrmex.learning.room.Scenario;
import myrmex.learning.sleep.Assumptions;
import myrmex.learning.sleep.Study;
import myrmex.learning.sleep.TunedRules;
import myrmex.learning.thermal.InletEffect;

/**
 * A policy for a room that sleeps, the rules that were tuned beside it, and what both were trained
 * for.
 */
public record SleepAllocator(
    SleepPolicy policy,
    TunedRules rules,
    Assumptions assumed,
    InletEffect inlet,
    int coresPerServer,
    double mostWaitS,
    long model,
    RewardWeights reward,
    CoolingCurve cooling,
    long[] seenJobs)
    implements TrainedPolicy, Serializable {
  /** How a policy of either kind is stored. */
  public static final ModelFile<TrainedPolicy> FILE =
      new ModelFile<>(
          version -> version == 1 ? Allocator.class : SleepAllocator.class,
          FormatVersion.POLICY,
          "thermal train");

  public static SleepAllocator trainedIn(
      Scenario scenario, Study study, TunedRules rules, SleepPolicy policy) throws IOException {
    return new SleepAllocator(
        policy,
        rules,
        study.site().assumed(),
        study.site().inlet(),
        study.site().coresPerServer(),
        study.mostWaitS(),
        ModelFile.fingerprint(scenario.model()),
        scenario.reward(),
        scenario.cooling(),
        TrainedPolicy.hashes(scenario.jobs()));
  }
}
