package myrmex.gpu.packing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.gpu.Device;
import myrmex.gpu.ant.Ant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every implementation of {@link PackKernel} must do. */
abstract class PackKernelContract {
  private static final int CAPACITY = Weights.LARGEST_CAPACITY;

  abstract Device device();

  private static Ant run(Device device, int threads, Weights weights, PackGeneration generation)
      throws InterruptedException {
    try (PackKernel kernel = PackKernel.open(device, weights, threads, 0, 0)) {
      assertThat(kernel.device()).startsWith(device.toString());
      return kernel.run(generation);
    }
  }

  /** Together they fill about this share of so many hosts. */
  static Weights weights(int series, int dimensions, int hosts, double fill) {
    Random random = new Random(series);
    int most = (int) Math.min(CAPACITY, 2 * fill * CAPACITY * hosts / series);
    return new Weights(
        Stream.generate(() -> random.ints(dimensions, 0, most + 1).toArray())
            .limit(series)
            .toList(),
        filled(dimensions, CAPACITY));
  }

  static int[] filled(int length, int value) {
    return IntStream.generate(() -> value).limit(length).toArray();
  }

  private static long overloadOf(int[] hostOf, int hosts, Weights weights) {
    long[][] loads = new long[hosts][weights.dimensions()];
    for (int one = 0; one < hostOf.length; one++) {
      for (int d = 0; d < weights.dimensions(); d++) {
        loads[hostOf[one]][d] += weights.ofSeries().get(one)[d];
      }
    }
    return Stream.of(loads)
        .flatMapToLong(Arrays::stream)
        .map(load -> Math.max(0, load - CAPACITY))
        .sum();
  }

  static PackGeneration.MoveLimit noMoveLimit(int series) {
    return new PackGeneration.MoveLimit(filled(series, PackGeneration.NONE), 0, 0);
  }

  @ParameterizedTest(name = "{0} series, {1} dimensions, {2} hosts, {3} may move")
  @CsvSource({
    "1, 1, 1, -1",
    "7, 3, 1, -1",
    "40, 33, 5, -1",
    "130, 5, 37, -1",
    "200, 4, 70, -1",
    "90, 70, 2, -1",
    "30, 300, 4, -1",
    "2000, 6, 150, -1",
    "60, 9, 8, 25",
    "60, 2, 8, 60"
  })
  void givesTheBitsOfTheTwinAndTheTrueOverload(int series, int dimensions, int hosts, int mostAway)
      throws InterruptedException {
    Weights weights = weights(series, dimensions, hosts, 0.98);
    int[] start =
        IntStream.range(0, series)
            .map(one -> one % 9 == 0 ? PackGeneration.NONE : one % hosts)
            .toArray();
    int[] home =
        IntStream.range(0, series)
            .map(one -> one % 18 == 0 ? PackGeneration.MoveLimit.CLOSED : start[one])
            .toArray();
    PackGeneration generation =
        new PackGeneration(
            hosts,
            3,
            -series,
            new PackGeneration.Construction(
                start, filled(series, mostAway < 0 ? PackGeneration.ALWAYS / 5 : 0), true),
            new PackGeneration.Annealing(
                120, 300_000, 0, 2, hosts % 2 == 0 ? PackGeneration.WIDTH : 12),
            mostAway < 0
                ? noMoveLimit(series)
                : new PackGeneration.MoveLimit(home, mostAway, 50_000));

    Ant ant = run(device(), 3, weights, generation);

    assertThat(ant).usingRecursiveComparison().isEqualTo(run(Device.CPU, 1, weights, generation));
    assertThat(ant.score()).isEqualTo(overloadOf(ant.choice(), hosts, weights));
    if (mostAway >= 0) {
      assertThat(
              IntStream.range(0, series)
                  .filter(one -> home[one] != PackGeneration.NONE && home[one] != ant.choice()[one])
                  .count())
          .isBetween(5L, (long) mostAway);
    }
  }

  @ParameterizedTest(name = "by the {0}")
  @CsvSource({"forward pass, 65536, false, 0", "backward pass, 0, true, 0", "steps, 0, false, 400"})
  void eachPartAloneClearsAHostThatHasEverything(String part, int redo, boolean backward, int steps)
      throws InterruptedException {
    Weights weights = weights(30, 4, 4, 0.6);
    PackGeneration generation =
        new PackGeneration(
            4,
            1,
            1,
            new PackGeneration.Construction(new int[30], filled(30, redo), backward),
            new PackGeneration.Annealing(steps, 0, 0, 1, PackGeneration.WIDTH),
            noMoveLimit(30));

    assertThat(overloadOf(new int[30], 4, weights)).isPositive();
    assertThat(run(device(), 1, weights, generation).score()).as(part).isZero();
  }
}
