package myrmex.colony.placement;

import static myrmex.colony.placement.Sites.named;
import static myrmex.colony.placement.Sites.rules;
import static myrmex.colony.placement.Sites.sizes;
import static myrmex.colony.placement.Sites.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Migration;
import myrmex.colony.placement.MoveOrder.Step;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;

class MoveOrderTest {
  private static final int NEW = Estate.NONE;

  private static MoveOrder order(
      int hosts,
      Demands demands,
      Rules rules,
      int[] home,
      int[] target,
      int mostMoves,
      int... spares) {
    return MoveOrder.of(
        demands,
        named(type(hosts, 1, 10)),
        rules,
        new Migration(home, mostMoves),
        target,
        demands.values().stream().mapToDouble(own -> own[0]).toArray(),
        spares);
  }

  private static int[] on(int... hosts) {
    return hosts;
  }

  @Test
  void theSmallestPossibleMoveGoesFirstAndNewSeriesAreNoMoves() {
    MoveOrder order =
        order(3, sizes(10, 3, 8, 2, 4), Rules.NONE, on(0, 1, 0, NEW), on(1, 2, 1, 1), 3);
    assertThat(order.steps())
        .containsExactly(new Step(1, 2, 0, 1), new Step(2, 1, 1, 2), new Step(3, 0, 0, 1));
    assertThat(order.hostOf()).containsExactly(1, 2, 1, 1);
    assertThat(order.reachesTarget()).isTrue();
  }

  @Test
  void aSwapParksTheSmallerOnASpare() {
    MoveOrder order = order(3, sizes(10, 7, 6), Rules.NONE, on(0, 1), on(1, 0), 3, 2);
    assertThat(order.steps())
        .containsExactly(new Step(1, 1, 1, 2), new Step(2, 0, 0, 1), new Step(3, 1, 2, 0));
    assertThat(order.parkings()).isEqualTo(1);
  }

  @Test
  void aSwapThatBuysNothingIsDroppedIfItCannotBeMade() {
    MoveOrder order = order(3, sizes(10, 7, 6), Rules.NONE, on(0, 1), on(1, 0), 9);
    assertThat(order.steps()).isEmpty();
    assertThat(order.hostOf()).containsExactly(0, 1);
    assertThat(order.reachesTarget()).isFalse();
  }

  @Test
  void aHostStaysOnIfParkingWouldPassTheLimit() {
    Demands demands = sizes(10, 5, 4, 5, 3, 3);
    int[] home = on(0, 0, 1, 1, 2);
    int[] target = on(0, 1, 0, 1, 1);
    assertThat(order(3, demands, Rules.NONE, home, target, 4).hostOf()).isEqualTo(target);
    MoveOrder order = order(3, demands, Rules.NONE, home, target, 3);
    assertThat(order.steps()).isEmpty();
    assertThat(order.hostOf()).isEqualTo(home);
  }

  @Test
  void seriesThatStayTogetherShareAStep() {
    Rules together = rules(new Rules.Together("pair", on(0, 2)));
    assertThat(order(3, sizes(10, 2, 3, 2), together, on(0, 0, 1), on(2, 2, 2), 3).steps())
        .containsExactly(new Step(1, 1, 0, 2), new Step(2, 0, 0, 2), new Step(2, 2, 1, 2));
  }

  @Test
  void aTargetMayExceedACapacityOnPurpose() {
    assertThat(order(2, sizes(10, 6, 5), Rules.NONE, on(0, 1), on(0, 0), 1).steps())
        .containsExactly(new Step(1, 1, 1, 0));
  }

  @Test
  void aRepairWithoutRoomIsRefusedOrTakesAnotherHost() {
    Demands demands = sizes(10, 6, 6, 4, 4);
    int[] home = on(0, 0, 1, 1);
    int[] target = on(0, 1, 0, 1);
    assertThatThrownBy(() -> order(2, demands, Rules.NONE, home, target, 9))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("host \"h0\" overloaded")
        .hasMessageContaining("add a host");
    assertThatThrownBy(() -> order(3, demands, Rules.NONE, home, target, 2, 2))
        .hasMessageContaining("Raise --max-moves to 3");
    assertThat(order(3, demands, Rules.NONE, home, target, 2).hostOf()).containsExactly(2, 0, 1, 1);
    assertThat(order(3, demands, Rules.NONE, home, target, 3).hostOf()).containsExactly(2, 0, 2, 0);
  }

  @Test
  void noStepMakesAnythingWorseAndTheEndIsValid() {
    Random random = new Random(1);
    int parked = 0;
    int fellShort = 0;
    for (int trial = 0; trial < 1500; trial++) {
      Site site = Sites.random(random, 9, 3, random.nextInt(4));
      int[] target = someValid(site, random);
      boolean broken = random.nextBoolean();
      int[] home =
          broken
              ? random.ints(9, NEW, site.estate().named().size()).toArray()
              : someValid(site, random);
      if (target == null || home == null) {
        continue;
      }
      int mostMoves = random.nextInt(14);
      MoveOrder order;
      try {
        order =
            MoveOrder.of(
                site.demands(),
                site.estate(),
                site.rules(),
                new Migration(home, mostMoves),
                target,
                random.doubles(9).toArray(),
                on());
      } catch (BadInputException e) {
        assertThat(Sites.isValid(site, home) && Arrays.stream(home).allMatch(host -> host != NEW))
            .isFalse();
        continue;
      }
      replay(site, home, order);
      assertThat(order.steps().size()).isLessThanOrEqualTo(mostMoves);
      assertThat(order.hostOf()).doesNotContain(NEW);
      assertThat(Sites.isValid(site, order.hostOf())).isTrue();
      assertThat(order.reachesTarget()).isEqualTo(Arrays.equals(order.hostOf(), target));
      if (!broken) {
        assertThat(site.estate().cost(order.hostOf()))
            .isLessThanOrEqualTo(Math.max(site.estate().cost(home), site.estate().cost(target)));
      }
      parked += order.parkings() > 0 ? 1 : 0;
      fellShort += order.reachesTarget() ? 0 : 1;
    }
    assertThat(parked).isGreaterThan(10);
    assertThat(fellShort).isGreaterThan(10);
  }

  private static int[] someValid(Site site, Random random) {
    int[] hostOf = new int[site.demands().size()];
    Arrays.fill(hostOf, NEW);
    for (int[] members : site.bundles().members()) {
      int tries = 0;
      do {
        if (tries++ == 12) {
          return null;
        }
        int host = random.nextInt(site.estate().named().size());
        Arrays.stream(members).forEach(one -> hostOf[one] = host);
      } while (!Sites.isValid(site, hostOf));
    }
    return hostOf;
  }

  private static void replay(Site site, int[] home, MoveOrder order) {
    int[] now = home.clone();
    for (List<Step> rows :
        order.steps().stream()
            .collect(Collectors.groupingBy(Step::number, TreeMap::new, Collectors.toList()))
            .values()) {
      int to = rows.get(0).to();
      double[] before = site.demands().loads(now).getOrDefault(to, new double[4]);
      for (Step row : rows) {
        assertThat(row.from()).isEqualTo(now[row.series()]).isNotIn(to, NEW);
        now[row.series()] = row.to();
      }
      double[] after = site.demands().loads(now).get(to);
      for (int place = 0; place < 4; place++) {
        assertThat(after[place])
            .isLessThanOrEqualTo(Math.max(before[place], site.estate().capacityOf(to)[place / 2]));
      }
      for (Rules.Rule rule : site.rules().all()) {
        int[] counted =
            rule instanceof Rules.Limit limit
                ? limit.members()
                : rule instanceof Rules.Together together
                    ? together.members()
                    : rule instanceof Rules.Pin pin
                        ? on(pin.series())
                        : IntStream.range(0, now.length).toArray();
        if (rows.stream()
            .anyMatch(row -> Arrays.stream(counted).anyMatch(one -> one == row.series()))) {
          assertThat(rule.brokenOn(now, site.estate()).toArray()).doesNotContain(to);
        }
      }
    }
    for (int one = 0; one < now.length; one++) {
      assertThat(now[one]).isEqualTo(home[one] == NEW ? NEW : order.hostOf()[one]);
    }
  }
}
