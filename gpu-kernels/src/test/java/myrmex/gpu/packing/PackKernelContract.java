package myrmex.gpu.packing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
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

  static final int BREACH = 70_000;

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

  /** With a second, smaller type that lacks one dimension, and limits that overlap. */
  static Weights withTypesAndLimits(Weights plain) {
    int[] small = filled(plain.dimensions(), CAPACITY * 3 / 4);
    small[small.length - 1] = 0;
    return new Weights(
        plain.ofSeries(),
        List.of(plain.capacities().get(0), small),
        IntStream.range(0, plain.series())
            .mapToObj(
                one ->
                    switch (one % 4) {
                      case 0 -> new int[0];
                      case 1 -> new int[] {one % 3};
                      case 2 -> new int[] {one % 3, 3};
                      default -> new int[] {3, 3};
                    })
            .toList(),
        new int[] {1, 2, 3, 6});
  }

  static int[] typesOf(int hosts, Weights weights) {
    return IntStream.range(0, hosts).map(host -> host % weights.capacities().size()).toArray();
  }

  private static long overloadOf(int[] hostOf, int hosts, Weights weights) {
    long overload = 0;
    for (int host = 0; host < hosts; host++) {
      int[] capacity = weights.capacities().get(typesOf(hosts, weights)[host]);
      long[] load = new long[capacity.length];
      int[] count = new int[weights.most().length];
      for (int one = 0; one < hostOf.length; one++) {
        if (hostOf[one] == host) {
          int[] own = weights.ofSeries().get(one);
          Arrays.setAll(load, d -> load[d] + own[d]);
          Arrays.stream(weights.limitsOf().get(one)).forEach(limit -> count[limit]++);
        }
      }
      overload +=
          IntStream.range(0, load.length).mapToLong(d -> Math.max(0, load[d] - capacity[d])).sum();
      overload +=
          (long) BREACH
              * IntStream.range(0, count.length)
                  .map(limit -> Math.max(0, count[limit] - weights.most()[limit]))
                  .sum();
    }
    return overload;
  }

  /** Every seventh series stands for two VMs, of which one runs on host 0. */
  static PackGeneration.MoveLimit moveLimit(int[] start, int mostAway) {
    int[] firstVm = new int[start.length + 1];
    IntStream.Builder homes = IntStream.builder();
    for (int one = 0; one < start.length; one++) {
      int[] own =
          one % 18 == 9
              ? new int[0]
              : one % 7 == 6 ? new int[] {start[one], 0} : new int[] {start[one]};
      firstVm[one + 1] = firstVm[one] + own.length;
      Arrays.stream(own).forEach(homes);
    }
    int[] home = homes.build().toArray();
    return new PackGeneration.MoveLimit(
        firstVm, home, new Random(1).ints(home.length, 0, 100_000).toArray(), mostAway);
  }

  @ParameterizedTest(name = "{0} series, {1} dimensions, {2} hosts, {3} may move, rules: {4}")
  @CsvSource({
    "1, 1, 1, -1, false",
    "7, 3, 1, -1, false",
    "40, 33, 5, -1, false",
    "130, 5, 37, -1, false",
    "200, 4, 70, -1, false",
    "90, 70, 2, -1, false",
    "30, 300, 4, -1, false",
    "2000, 6, 150, -1, false",
    "60, 9, 8, 25, false",
    "60, 2, 8, 60, false",
    "40, 33, 5, -1, true",
    "90, 13, 2, -1, true",
    "130, 3, 37, -1, true",
    "60, 9, 8, 25, true"
  })
  void givesTheBitsOfTheTwinAndTheTrueOverload(
      int series, int dimensions, int hosts, int mostAway, boolean rules)
      throws InterruptedException {
    Weights plain = weights(series, dimensions, hosts, 0.98);
    Weights weights = rules ? withTypesAndLimits(plain) : plain;
    int[] start =
        IntStream.range(0, series)
            .map(one -> one % 9 == 0 ? PackGeneration.NONE : one % hosts)
            .toArray();
    int[] redo = filled(series, mostAway < 0 ? PackGeneration.ALWAYS / 5 : 0);
    int[] pinned = IntStream.range(0, series).filter(one -> rules && one % 9 == 4).toArray();
    Arrays.stream(pinned).forEach(one -> redo[one] = PackGeneration.PINNED);
    PackGeneration.MoveLimit limit =
        mostAway < 0 ? PackGeneration.MoveLimit.none(series) : moveLimit(start, mostAway);
    PackGeneration generation =
        new PackGeneration(
            typesOf(hosts, weights),
            3,
            -series,
            BREACH,
            new PackGeneration.Construction(start, redo, true),
            new PackGeneration.Annealing(
                120, 300_000, 0, 2, hosts % 2 == 0 ? PackGeneration.WIDTH : 12),
            limit);

    Ant ant = run(device(), 3, weights, generation);

    assertThat(ant).usingRecursiveComparison().isEqualTo(run(Device.CPU, 1, weights, generation));
    assertThat(ant.score()).isEqualTo(overloadOf(ant.choice(), hosts, weights));
    assertThat(Arrays.stream(pinned)).allMatch(one -> ant.choice()[one] == start[one]);
    if (mostAway >= 0) {
      assertThat(
              IntStream.range(0, series)
                  .flatMap(
                      one ->
                          Arrays.stream(
                                  limit.home(), limit.firstVm()[one], limit.firstVm()[one + 1])
                              .filter(home -> home != ant.choice()[one]))
                  .count())
          .isBetween(5L, (long) mostAway);
    }
  }

  @ParameterizedTest(name = "by the {0}")
  @CsvSource({"forward pass, 65536, false, 0", "backward pass, 0, true, 0", "steps, 0, false, 400"})
  void eachPartAloneClearsAHostThatHasEverything(String part, int redo, boolean backward, int steps)
      throws InterruptedException {
    Weights plain = weights(30, 4, 4, 0.6);
    List<int[]> firstFourApart =
        IntStream.range(0, 30).mapToObj(one -> new int[one < 4 ? 1 : 0]).toList();
    Weights weights =
        new Weights(plain.ofSeries(), plain.capacities(), firstFourApart, new int[] {1});
    PackGeneration generation =
        new PackGeneration(
            new int[4],
            1,
            1,
            BREACH,
            new PackGeneration.Construction(new int[30], filled(30, redo), backward),
            new PackGeneration.Annealing(steps, 0, 0, 1, PackGeneration.WIDTH),
            PackGeneration.MoveLimit.none(30));

    assertThat(overloadOf(new int[30], 4, weights)).isPositive();
    assertThat(run(device(), 1, weights, generation).score()).as(part).isZero();
  }
}
