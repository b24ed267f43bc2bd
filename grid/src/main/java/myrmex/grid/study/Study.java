package myrmex.grid.study;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** A comparison of policies in simulation. Repetitions share one object, which none may change. */
public interface Study extends Serializable {
  Scenario scenario();

  /** Runs every policy, under every set of conditions, on the random events of this seed. */
  List<Measurement> repeat(long seed);

  Hypothesis hypothesis();

  /** Whether runs under these conditions count toward a policy's overall means. */
  default boolean isTypical(Map<String, String> conditions) {
    return true;
  }
}
