package myrmex.colony.packing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import myrmex.colony.Budget;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.core.BadInputException;
import myrmex.core.task.ThreadRunner;
import myrmex.gpu.Device;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

/** Host types, rules and moves, against every placement of a few series. */
class EstatePackingTest {
  private static Packer packer(Estate estate) {
    return new Packer().device(Device.CPU).budget(Budget.ofSteps(800_000, 1, 1, 1)).hosts(estate);
  }

  private static Demands demands(Estate estate, int steps, List<double[]> values) {
    return new Demands(
        IntStream.range(0, values.size()).mapToObj(one -> "s" + one).toList(),
        IntStream.range(0, estate.largest().length).mapToObj(metric -> "m" + metric).toList(),
        estate.largest(),
        LongStream.range(0, steps).toArray(),
        values);
  }

  private static Demands sizes(Estate estate, double... sizes) {
    return demands(estate, 1, Arrays.stream(sizes).mapToObj(size -> new double[] {size}).toList());
  }

  private static HostType type(int count, double cost, double... capacity) {
    return new HostType("t", count, capacity, cost);
  }

  private static Estate estate(HostType... types) {
    return new Estate(List.of(types), List.of());
  }

  /** Every host is named. The second metric is in a large unit, and some types have none of it. */
  private record Case(Estate estate, Rules rules, Demands demands) {
    static Case of(Random random) {
      List<HostType> types = new ArrayList<>();
      List<Estate.Host> named = new ArrayList<>();
      for (int type = 0, count = 1 + random.nextInt(3); type < count; type++) {
        int hosts = count == 1 ? 4 : 1 + random.nextInt(6 / count);
        types.add(
            type(
                hosts,
                (1 + random.nextInt(5)) * 0.1,
                (6 + random.nextInt(9)) / 3.0,
                (type == 0 ? 3 : random.nextInt(4)) * 7e10));
        while (hosts-- > 0) {
          named.add(new Estate.Host("h" + named.size(), type));
        }
      }
      Estate estate = new Estate(types, named);
      int series = 2 + random.nextInt(4);
      List<double[]> values =
          Stream.generate(
                  () -> {
                    double second = random.nextInt(3) == 0 ? 7.1e10 : 0;
                    return new double[] {
                      0.31 * random.nextInt(7), 0.31 * random.nextInt(7), second, second
                    };
                  })
              .limit(series)
              .toList();
      List<Rules.Rule> rules = new ArrayList<>();
      for (int rule = random.nextInt(4); rule > 0; rule--) {
        int[] members = random.ints(3, 0, series).distinct().toArray();
        rules.add(
            switch (random.nextInt(4)) {
              case 0 -> new Rules.Limit("limit", members, 1 + random.nextInt(2));
              case 1 -> new Rules.Together("together", Arrays.stream(members).limit(2).toArray());
              case 2 -> new Rules.Pin("pin", members[0], random.nextInt(named.size()));
              default ->
                  new Rules.Provisioning(
                      "sizes",
                      random.ints(series, 1, 5).asDoubleStream().toArray(),
                      random.ints(types.size(), 4, 10).asDoubleStream().toArray());
            });
      }
      return new Case(estate, new Rules(rules), EstatePackingTest.demands(estate, 2, values));
    }

    List<int[]> validPlacements() {
      List<int[]> valid = new ArrayList<>();
      int[] hostOf = new int[demands.size()];
      Arrays.fill(hostOf, Estate.NONE);
      extend(hostOf, 0, valid);
      return valid;
    }

    private void extend(int[] hostOf, int one, List<int[]> valid) {
      if (one == hostOf.length) {
        valid.add(hostOf.clone());
        return;
      }
      for (int host = 0; host < estate.named().size(); host++) {
        hostOf[one] = host;
        if (rules.brokenBy(hostOf, estate).findAny().isEmpty()
            && demands.overloadedSteps(hostOf, estate) == 0) {
          extend(hostOf, one + 1, valid);
        }
      }
      hostOf[one] = Estate.NONE;
    }

    long tenths(int[] hostOf) {
      return Math.round(10 * estate.cost(hostOf));
    }
  }

  @Property(seed = "1", tries = 200, shrinking = ShrinkingMode.OFF)
  void theBoundsHoldAndTheSearchFindsTheLeastCostWithTheFewestHosts(@ForAll long seed)
      throws Exception {
    Case one = Case.of(new Random(seed));
    List<int[]> valid = one.validPlacements();
    Packer packer = packer(one.estate).rules(one.rules);
    if (valid.isEmpty()) {
      assertThat(
              catchThrowableOfType(NoPlacementException.class, () -> packer.pack(one.demands))
                  .unplaced())
          .isNotEmpty();
      return;
    }

    Packing packing = packer.pack(one.demands);

    assertThat(valid).contains(packing.hostOf());
    assertThat(valid)
        .allMatch(other -> packing.costBound() <= one.estate.cost(other) + 1e-12)
        .allMatch(other -> packing.lowerBound() <= PackState.hostsOf(other));
    assertThat(100 * one.tenths(packing.hostOf()) + packing.hosts())
        .isEqualTo(
            valid.stream()
                .mapToLong(other -> 100 * one.tenths(other) + PackState.hostsOf(other))
                .min()
                .orElseThrow());
  }

  @Property(seed = "2", tries = 200, shrinking = ShrinkingMode.OFF)
  void anyRunningPlacementIsRepairedIfItsMovesAllowThat(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    Case one = Case.of(random);
    int series = one.demands.size();
    Migration migration =
        new Migration(
            random.ints(series, Estate.NONE, one.estate.named().size()).toArray(),
            random.nextInt(series + 1),
            random.doubles(series).toArray());
    List<int[]> reachable =
        one.validPlacements().stream()
            .filter(other -> migration.movesTo(other) <= migration.mostMoves())
            .toList();
    Packer packer = packer(one.estate).rules(one.rules).from(migration);
    if (reachable.isEmpty()) {
      assertThatThrownBy(() -> packer.pack(one.demands)).isInstanceOf(BadInputException.class);
      return;
    }

    assertThat(reachable).contains(packer.pack(one.demands).hostOf());
  }

  @Test
  void theBoundTakesWholeHostsAndKnowsWhichTypesASeriesFits() throws Exception {
    Estate estate = estate(type(HostType.UNLIMITED, 2, 10, 0), type(HostType.UNLIMITED, 7, 16, 4));
    List<double[]> values = new ArrayList<>(List.of(new double[] {1, 3}, new double[] {1, 3}));
    IntStream.range(0, 41).forEach(unused -> values.add(new double[] {1, 0}));

    Packing packing = packer(estate).pack(demands(estate, 1, values));

    assertThat(List.of(packing.cost(), packing.costBound())).containsExactly(18.0, 18.0);
    assertThat(packing.lowerBound()).isEqualTo(3);
  }

  @Test
  void theSearchPlacesAllOnHostsThatAreTooFewForFirstFit() throws Exception {
    Estate estate = estate(type(2, 1, 10));
    Demands demands = sizes(estate, 4, 4, 3, 3, 3, 3);

    assertThat(packer(estate).pack(demands).hosts()).isEqualTo(2);
    assertThatThrownBy(() -> packer(estate).method(Packer.Method.GREEDY).pack(demands))
        .isInstanceOf(NoPlacementException.class)
        .hasMessageContaining("s5");
  }

  @Test
  void anAmountThatFillsASmallHostDoesNotOverloadALargeOne() throws Exception {
    Estate estate = estate(type(1, 1, 1), type(1, 1, 1 / 3.0));

    assertThat(packer(estate).pack(sizes(estate, 1 / 3.0, 1 / 3.0, 1 / 3.0, 1e-6)).hosts())
        .isEqualTo(2);
  }

  @Test
  void ofPlansThatCostTheSameTheOneThatMovesLeastIsTaken() throws Exception {
    Estate estate = estate(type(HostType.UNLIMITED, 1, 10));
    Migration closing = new Migration(new int[] {0, 1, 1}, 2, new double[] {64, 2, 2});
    Migration relieving = new Migration(new int[] {0, 0, 0, 1}, 2, new double[] {64, 2, 64, 64});

    assertThat(packer(estate).from(closing).pack(sizes(estate, 3, 3, 3)).hostOf())
        .containsExactly(0, 0, 0);
    assertThat(packer(estate).from(relieving).pack(sizes(estate, 4, 4, 4, 5)).hostOf())
        .containsExactly(0, 1, 0, 1);
  }

  @Test
  void fewMovesGoToTheHostThatCostsMost() throws Exception {
    List<Estate.Host> named =
        List.of(new Estate.Host("a", 0), new Estate.Host("b", 0), new Estate.Host("c", 1));
    Estate estate = new Estate(List.of(type(2, 1, 10), type(1, 5, 10)), named);

    Packing packing =
        packer(estate)
            .from(new Migration(new int[] {0, 1, 2, 2}, 2))
            .pack(sizes(estate, 4, 4, 5, 5));

    assertThat(packing.cost()).isEqualTo(2);
  }

  @Test
  void aMixOfTypesBeatsFirstFitAndIsTheSameOnAnyThreads() throws Exception {
    Estate estate = estate(type(6, 5, 100, 100), type(20, 2.2, 60, 30), type(20, 2.1, 30, 60));
    Random random = new Random(1);
    Demands demands =
        demands(
            estate,
            2,
            Stream.generate(() -> random.doubles(4, 0, 20).toArray()).limit(120).toList());
    Rules rules = new Rules(List.of(new Rules.Limit("apart", IntStream.range(0, 12).toArray(), 1)));
    Packer packer = packer(estate).rules(rules).budget(Budget.ofSteps(400_000, 2, 2, 2));

    Packing packing = packer.tasks(new ThreadRunner(1, () -> {})).pack(demands);

    assertThat(packer.tasks(new ThreadRunner(4, () -> {})).pack(demands).hostOf())
        .isEqualTo(packing.hostOf());
    assertThat(packing.cost())
        .isBetween(packing.costBound(), 1.05 * packing.costBound())
        .isLessThan(packer.method(Packer.Method.GREEDY).pack(demands).cost());
  }
}
