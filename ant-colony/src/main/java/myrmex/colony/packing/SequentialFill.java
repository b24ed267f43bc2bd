package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import myrmex.gpu.packing.Weights;

/**
 * Sequential value correction. A pass fills one host after another, each with the largest bundle
 * that is left and the most valuable filling for it. A bundle's value then moves toward its share
 * of what its host holds, so that those which were left to poor hosts go earlier in the next pass.
 */
final class SequentialFill {
  private static final long WORK_PER_HOST = 30_000;

  /** Above 1, so that one large bundle is worth more than two of half its size. */
  private static final double POWER = 1.3;

  private static final double CORRECTION = 0.2;

  private final Fillings fillings;
  private final int[] largestFirst;
  private final double[] size;
  private final double[] value;

  SequentialFill(Weights weights) {
    fillings = new Fillings(weights, weights.series(), weights.series());
    size =
        weights.ofSeries().stream()
            .mapToDouble(
                own -> StrictMath.pow(1.0 + Arrays.stream(own).asLongStream().sum(), POWER))
            .toArray();
    largestFirst = QuantisedDemands.descendingOrder(size);
    value = new double[size.length];
    double mean = Arrays.stream(size).average().orElseThrow();
    Arrays.setAll(value, one -> size[one] / mean / 4);
  }

  /** In comparisons, so far. */
  long work() {
    return fillings.work();
  }

  /** Gives each bundle's host. */
  int[] pass(SplittableRandom random) {
    int[] hostOf = new int[size.length];
    IntArrayList left = new IntArrayList(largestFirst);
    for (int host = 0; !left.isEmpty(); host++) {
      int[] filling = fillings.mostValuable(left, value, WORK_PER_HOST);
      double held = 0;
      for (int one : filling) {
        held += size[one];
      }
      for (int one : filling) {
        hostOf[one] = host;
        left.rem(one);
        value[one] += CORRECTION * 2 * random.nextDouble() * (size[one] / held - value[one]);
      }
    }
    return hostOf;
  }
}
