package myrmex.colony.order;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OrderSearchTest {
  private static final double HOUR = 3600;

  private static FreeCores pool(long free, long freedLater, double inS) {
    FreeCores cores = new FreeCores(free);
    cores.release(inS, freedLater);
    return cores;
  }

  @Test
  void aReservationTakesTheFirstGapThatACountOfEachSecondFinds() {
    Random random = new Random(1);
    for (int round = 0; round < 50; round++) {
      FreeCores free = pool(-1, 9, 7);
      long[] bySecond = IntStream.range(0, 700).mapToLong(second -> second < 7 ? -1 : 8).toArray();
      for (int job = 0; job < 30; job++) {
        int cores = 1 + random.nextInt(8);
        int seconds = 1 + random.nextInt(20);
        int start =
            IntStream.iterate(0, at -> at + 1)
                .filter(at -> Arrays.stream(bySecond, at, at + seconds).allMatch(n -> n >= cores))
                .findFirst()
                .orElseThrow();
        IntStream.range(start, start + seconds).forEach(second -> bySecond[second] -= cores);

        assertThat(free.reserve(cores, seconds)).isEqualTo(start);
      }
    }
  }

  private static void offerAll(Plan plan, int[] order, int fixed) {
    if (fixed == order.length) {
      plan.offer(order);
    }
    for (int place = fixed; place < order.length; place++) {
      int[] next = order.clone();
      next[fixed] = order[place];
      next[place] = order[fixed];
      offerAll(plan, next, fixed + 1);
    }
  }

  @Test
  void theAntsFindTheBestOfAllOrdersWhereTheSeedsDoNot() {
    Random random = new Random(2);
    int seedsMissed = 0;
    for (int round = 0; round < 30; round++) {
      List<Claim> claims =
          IntStream.range(0, 6)
              .mapToObj(
                  key ->
                      new Claim(
                          key,
                          1 + random.nextInt(8),
                          1 + random.nextInt(1000),
                          random.nextDouble(0.001, 0.01),
                          random.nextInt(2000),
                          2000))
              .toList();
      FreeCores free = pool(5, 5, 300);
      Plan best = new Plan(free, claims.toArray(Claim[]::new));
      offerAll(best, IntStream.range(0, 6).toArray(), 0);

      assertThat(new OrderSearch(1, 3000, Set.of()).plan(free, claims)).isEqualTo(best.startS);
      seedsMissed +=
          Arrays.equals(new OrderSearch(1, 0, Set.of()).plan(free, claims), best.startS) ? 0 : 1;
    }

    assertThat(seedsMissed).isGreaterThan(10);
  }

  @Test
  void theLastCoresAreDearOnlyBeforeTheHoursInWhichShortJobsCome() {
    TimePrices prices = new TimePrices();
    for (int day = 0; day < 28; day++) {
      for (int minute = 0; minute < 240; minute += 10) {
        prices.arrived(new Claim(0, 4, 30, 0.03, 0, HOUR), (24 * day + 9) * HOUR + 60 * minute);
      }
    }
    Claim lengthy = new Claim(1, 8, 6 * HOUR, 0.001, 0, 24 * HOUR);
    FreeCores nearlyFull = pool(8, 92, 12 * HOUR);
    double morningS = (24 * 28 + 8) * HOUR;

    assertThat(prices.affords(lengthy, nearlyFull, 0.001, 1, morningS)).isFalse();
    assertThat(prices.affords(lengthy, pool(12, 88, 12 * HOUR), 0.001, 1, morningS)).isTrue();
    assertThat(prices.affords(lengthy, nearlyFull, 1, 1, morningS)).isTrue();
    assertThat(prices.affords(lengthy, nearlyFull, 0.001, 1, morningS + 10 * HOUR)).isTrue();
  }
}
