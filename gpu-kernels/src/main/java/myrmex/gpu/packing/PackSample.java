package myrmex.gpu.packing;

import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.driver.LaunchSizer;
import myrmex.gpu.driver.Trial;

/** The fixed input of {@link PackKernel#TRIAL}. */
final class PackSample {
  private static final int SERIES = 64;
  private static final int HOSTS = 8;
  private static final int STEPS = 128;

  /** A day in steps of five minutes. */
  private static final int POINTS = 288;

  private PackSample() {}

  /** The hosts are full on average, so that no ant ends early. */
  static Trial.Sample<PackGeneration, Ant> create() {
    Random random = new Random(1);
    int mean = Weights.LARGEST_CAPACITY / (SERIES / HOSTS);
    // Like real curves, each is a level of its own with some noise.
    Weights weights =
        new Weights(
            IntStream.range(0, SERIES)
                .map(one -> mean / 2 + one * mean / SERIES)
                .mapToObj(level -> random.ints(POINTS, level * 9 / 10, level * 11 / 10).toArray())
                .toList(),
            ints(POINTS, d -> Weights.LARGEST_CAPACITY));
    PackGeneration.Construction construction =
        new PackGeneration.Construction(ints(SERIES, one -> one % HOSTS), new int[SERIES], false);
    PackGeneration.Annealing annealing =
        new PackGeneration.Annealing(STEPS, 0, 0, 1, PackGeneration.WIDTH);
    PackGeneration.MoveLimit moveLimit = PackGeneration.MoveLimit.none(SERIES);
    return new Trial.Sample<>(
        context -> new CudaPackers(context, weights, new LaunchSizer()),
        () -> new JavaPackers(weights, 1),
        ants -> new PackGeneration(new int[HOSTS], ants, 1, 1, construction, annealing, moveLimit));
  }

  private static int[] ints(int length, IntUnaryOperator valueAt) {
    return IntStream.range(0, length).map(valueAt).toArray();
  }
}
