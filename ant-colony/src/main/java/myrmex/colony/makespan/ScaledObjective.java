package myrmex.colony.makespan;

import java.io.Serializable;
import java.util.Arrays;
import myrmex.colony.lp.Objective;
import myrmex.gpu.makespan.Generation.Costs;

/**
 * An {@link Objective} in the kernel's integers. Its value is called a score.
 *
 * @param bound the lower bound, as a score
 * @param relaxedBound the same, before it is rounded up or raised to the longest task
 * @param unit what every time is a multiple of
 * @param wastePerScore the priced time that each machine wastes for each unit of score above the
 *     bound
 * @param deadline the scaled deadline for a cost
 * @param rate each machine's list price; empty if the score is the makespan
 * @param markUp for a cost, how much of each machine's price the deadline adds
 */
record ScaledObjective(
    long bound,
    double relaxedBound,
    long unit,
    double wastePerScore,
    long deadline,
    int[] rate,
    int[] markUp)
    implements Serializable {
  boolean isCost() {
    return rate.length > 0;
  }

  /** The score that the kernel gives these loads. */
  long score(long[] load) {
    long makespan = Arrays.stream(load).max().orElseThrow();
    if (!isCost() || makespan > deadline) {
      return isCost() ? Costs.LATE + makespan : makespan;
    }
    long spent = 0;
    for (int machine = 0; machine < load.length; machine++) {
      spent += rate[machine] * load[machine];
    }
    return spent;
  }
}
