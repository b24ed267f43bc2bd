package myrmex.colony.packing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import myrmex.colony.Budget;
import myrmex.core.BadInputException;
import myrmex.core.search.Checkpoints;
import myrmex.gpu.Device;
import myrmex.gpu.packing.PackGeneration;
import myrmex.gpu.packing.Weights;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PackerTest {
  private static final Budget SMALL = Budget.ofSteps(64_000, 2, 2, 2);

  private static Demands demands(double capacity, double[]... curves) {
    return new Demands(
        IntStream.range(0, curves.length).mapToObj(one -> "s" + one).toList(),
        List.of("cpu"),
        new double[] {capacity},
        LongStream.range(0, curves[0].length).toArray(),
        List.of(curves));
  }

  /** Two metrics of very different units, in tenths of a host. */
  private static Demands random(int series, int largest, long seed) {
    Random random = new Random(seed);
    int steps = 1 + random.nextInt(5);
    return new Demands(
        IntStream.range(0, series).mapToObj(one -> "s" + one).toList(),
        List.of("cpu", "memory"),
        new double[] {0.3, 7e10},
        LongStream.range(0, steps).toArray(),
        Stream.generate(
                () ->
                    IntStream.range(0, 2 * steps)
                        .mapToDouble(
                            place -> random.nextInt(largest + 1) * (place < steps ? 0.03 : 7e9))
                        .toArray())
            .limit(series)
            .toList());
  }

  private static Packer packer() {
    return new Packer().device(Device.CPU).budget(SMALL);
  }

  /** Over all ways to split the series from this one on. */
  private static int fewestHosts(Demands demands, int[] hostOf, int one, int used) {
    if (one == hostOf.length) {
      return demands.overloadedSteps(hostOf) == 0 ? used : Integer.MAX_VALUE;
    }
    int fewest = Integer.MAX_VALUE;
    for (int host = 0; host <= used; host++) {
      hostOf[one] = host;
      fewest = Math.min(fewest, fewestHosts(demands, hostOf, one + 1, Math.max(used, host + 1)));
    }
    return fewest;
  }

  @Property(seed = "1", tries = 80)
  void theBoundNeverExceedsTheOptimumAndTheColonyFindsThat(
      @ForAll @IntRange(min = 1, max = 7) int series,
      @ForAll @IntRange(max = 10) int largest,
      @ForAll long seed)
      throws Exception {
    Demands demands = random(series, largest, seed);

    Packing packing = packer().budget(Budget.ofSteps(32_000, 1, 1, 1)).pack(demands);

    assertThat(packing.hosts())
        .isEqualTo(fewestHosts(demands, new int[series], 0, 0))
        .isBetween(packing.lowerBound(), Math.min(packing.byCurves(), packing.byPeaks()));
  }

  @Test
  void curvesThatPeakAtDifferentTimesShareAHostAndDecimalsFillItExactly() throws Exception {
    Packing opposite = packer().pack(demands(10, new double[] {9, 1}, new double[] {1, 9}));

    assertThat(List.of(opposite.hosts(), opposite.byCurves(), opposite.byPeaks()))
        .containsExactly(1, 1, 2);
    assertThat(
            packer()
                .pack(
                    demands(
                        0.3, Collections.nCopies(30, new double[] {0.1}).toArray(double[][]::new)))
                .hosts())
        .isEqualTo(10);
  }

  private static int boundOf(double[]... curves) throws Exception {
    return packer().method(Packer.Method.GREEDY).pack(demands(10, curves)).lowerBound();
  }

  @Test
  void theBoundSeesMoreThanTheSum() throws Exception {
    assertThat(boundOf(Collections.nCopies(5, new double[] {4}).toArray(double[][]::new)))
        .isEqualTo(3);
    assertThat(boundOf(new double[] {8}, new double[] {8}, new double[] {3})).isEqualTo(3);
    assertThat(boundOf(new double[] {6, 6, 0}, new double[] {6, 0, 6}, new double[] {0, 6, 6}))
        .isEqualTo(3);
  }

  @Test
  void powersOfTwoFillAHostExactly() throws Exception {
    double[][] sixteen = Collections.nCopies(16, new double[] {4L << 30}).toArray(double[][]::new);

    assertThat(packer().pack(demands(64L << 30, sixteen)).hosts()).isEqualTo(1);
  }

  @Test
  void withFewSeriesToAHostEvenTheShortestSearchBeatsFirstFit() throws Exception {
    Random random = new Random(1);
    Demands demands =
        demands(
            100,
            Stream.generate(() -> random.doubles(8, 10, 40).toArray())
                .limit(200)
                .toArray(double[][]::new));

    Packing packing = packer().budget(Budget.ofSteps(1, 1, 1, 1)).pack(demands);

    assertThat(packing.hosts()).isLessThan(packing.byCurves() - 2);
  }

  @Test
  void hostsThatWereCutIntoThreeArePutTogetherAgain() throws Exception {
    Random random = new Random(1);
    List<double[]> pieces = new ArrayList<>();
    for (int host = 0; host < 60; host++) {
      double[] first = random.ints(4, 25, 40).asDoubleStream().toArray();
      double[] second = random.ints(4, 25, 40).asDoubleStream().toArray();
      Collections.addAll(
          pieces,
          first,
          second,
          IntStream.range(0, 4).mapToDouble(d -> 100 - first[d] - second[d]).toArray());
    }
    Collections.shuffle(pieces, random);
    Demands demands = demands(100, pieces.toArray(double[][]::new));
    Packer packer = packer().budget(Budget.ofSteps(1_000_000, 1, 1, 1));

    assertThat(packer.pack(demands).hosts()).isEqualTo(60);
    assertThat(packer.method(Packer.Method.LOCAL_SEARCH).pack(demands).hosts()).isGreaterThan(60);
  }

  @Test
  void theCheckCountsEachOverloadedStepOfEachHost() {
    Demands demands =
        demands(10, new double[] {6, 5, 9}, new double[] {6, 5, 1.001}, new double[] {9, 9, 9});

    assertThat(demands.overloadedSteps(new int[] {0, 0, 4})).isEqualTo(2);
    assertThatThrownBy(() -> demands(10, new double[] {3, 10.5}))
        .hasMessageContainingAll("s0", "peaks at 10.5");
    assertThatThrownBy(() -> demands(10, new double[] {3, -1})).hasMessageContaining("negative");
  }

  @Test
  void clustersAreSpreadSoThatEachHostHasOfBoth() {
    List<int[]> rows =
        List.of(new int[] {9, 1}, new int[] {1, 9}, new int[] {9, 1}, new int[] {1, 9});

    int[] hostOf =
        ClusterSpread.assign(
            new Weights(rows, new int[] {10, 10}),
            new int[] {0, 1, 0, 1},
            new double[] {1, 1},
            new int[] {-1, -1, -1, -1});

    assertThat(hostOf[0]).isNotEqualTo(hostOf[2]);
    assertThat(hostOf[1]).isNotEqualTo(hostOf[3]);
  }

  @ParameterizedTest
  @EnumSource(names = {"COLONY", "LOCAL_SEARCH"})
  void aSearchBeatsTheGreedyPlacementAndAResumedOneEndsTheSame(Packer.Method method)
      throws Exception {
    Demands demands = random(150, 3, 3);
    List<PackState> states = new ArrayList<>();

    Packing whole = packer().method(method).checkpoints(states::add).pack(demands);

    assertThat(whole.hosts()).isLessThan(whole.byCurves());
    assertThat(states).hasSize(2);
    Checkpoints<PackState> afterRoundOne =
        new Checkpoints<>() {
          @Override
          public void save(PackState state) {
            assertThat(state.rounds()).isEqualTo(2);
          }

          @Override
          public Optional<PackState> newest() {
            return Optional.of(states.get(0));
          }
        };
    assertThat(packer().method(method).checkpoints(afterRoundOne).pack(demands).hostOf())
        .isEqualTo(whole.hostOf());
  }

  @Property(seed = "2", tries = 40)
  void aRunningPlacementIsImprovedWithinItsMoves(
      @ForAll @IntRange(max = 12) int moves, @ForAll long seed) throws Exception {
    Migration migration = new Migration(IntStream.range(0, 12).toArray(), moves);

    Packing packing =
        packer().budget(Budget.ofSteps(32_000, 1, 1, 1)).from(migration).pack(random(12, 2, seed));

    assertThat(migration.movesTo(packing.hostOf())).isLessThanOrEqualTo(moves);
    assertThat(packing.hosts())
        .as("each move can free one host, and any five share one")
        .isBetween(12 - moves, Math.max(4, 12 - moves));
  }

  @Test
  void anOverloadedPlacementIsRepairedOrTheMovesThatItTakesAreNamed() throws Exception {
    Demands demands =
        demands(
            10,
            new double[] {6},
            new double[] {3},
            new double[] {2},
            new double[] {7},
            new double[] {1});
    int[] home = {0, 0, 0, 1, PackGeneration.NONE};

    assertThat(packer().from(new Migration(home, 1)).pack(demands).hostOf())
        .containsExactly(0, 0, 1, 1, 0);
    assertThatThrownBy(() -> packer().from(new Migration(home, 0)).pack(demands))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("raise --max-moves");
  }
}
