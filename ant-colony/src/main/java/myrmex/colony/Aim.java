package myrmex.colony;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import myrmex.gpu.makespan.Generation.Market;

/**
 * A {@link Goal} in the ants' integers.
 *
 * @param bound the lower bound, as a score
 * @param relaxedBound the same, before it is rounded up or raised to the longest task
 * @param unit what every time is a multiple of
 * @param wastePerScore the priced time that each machine wastes for each unit of score above the
 *     bound
 * @param deadline the scaled deadline of a cost goal
 * @param rate each machine's list price; empty if the score is the makespan
 * @param markUp for a cost goal, how much of each machine's price the deadline adds
 */
record Aim(
    long bound,
    double relaxedBound,
    long unit,
    double wastePerScore,
    long deadline,
    int[] rate,
    int[] markUp) {
  boolean isCost() {
    return rate.length > 0;
  }

  /** The score that the kernel gives these loads. */
  long score(long[] load) {
    long makespan = Arrays.stream(load).max().orElseThrow();
    if (!isCost() || makespan > deadline) {
      return isCost() ? Market.LATE + makespan : makespan;
    }
    long spent = 0;
    for (int machine = 0; machine < load.length; machine++) {
      spent += rate[machine] * load[machine];
    }
    return spent;
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeLong(bound);
    out.writeDouble(relaxedBound);
    out.writeLong(unit);
    out.writeDouble(wastePerScore);
    out.writeLong(deadline);
    Wire.write(out, rate);
    Wire.write(out, markUp);
  }

  static Aim readFrom(DataInput in) throws IOException {
    return new Aim(
        in.readLong(),
        in.readDouble(),
        in.readLong(),
        in.readDouble(),
        in.readLong(),
        Wire.readInts(in),
        Wire.readInts(in));
  }
}
