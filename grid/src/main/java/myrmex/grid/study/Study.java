package myrmex.grid.study;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** A comparison of policies, which can be repeated anywhere. */
public interface Study extends Serializable {
  /**
   * Runs every policy on the events of this seed.
   *
   * @param progress is called between runs
   */
  List<Measurement> repeat(long seed, Runnable progress);

  /** The same for every seed. */
  Question question();

  /** Whether runs under these conditions count toward a policy's overall figures. */
  default boolean isTypical(Map<String, String> conditions) {
    return true;
  }
}
