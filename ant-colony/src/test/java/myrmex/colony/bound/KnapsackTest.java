package myrmex.colony.bound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class KnapsackTest {
  private final Knapsack knapsack = new Knapsack();

  @Property(seed = "1", tries = 1500)
  void findsTheBestOfAllSubsets(
      @ForAll @IntRange(min = 0, max = 11) int items,
      @ForAll @IntRange(min = 1, max = 40) int bits,
      @ForAll boolean correlated,
      @ForAll long seed) {
    Random random = new Random(seed);
    long[] weight = random.longs(items, 0, 1L << bits).toArray();
    long[] profit =
        Arrays.stream(weight)
            .map(w -> correlated ? w + random.nextInt(3) : random.nextLong(1L << bits))
            .toArray();
    long capacity = random.nextLong(1 + Arrays.stream(weight).sum());
    IntStream.range(0, items).forEach(item -> knapsack.add(weight[item], profit[item]));
    long best =
        IntStream.range(0, 1 << items)
            .filter(set -> sum(weight, set) <= capacity)
            .mapToLong(set -> sum(profit, set))
            .max()
            .orElseThrow();
    assertThat(knapsack.solve(capacity)).isEqualTo(best);
    int taken = IntStream.range(0, items).filter(knapsack::takes).map(item -> 1 << item).sum();
    assertThat(sum(profit, taken)).isEqualTo(best);
    assertThat(sum(weight, taken)).isLessThanOrEqualTo(capacity);
    knapsack.clear();
  }

  @Example
  void aProblemWithTooManyStatesGetsAnUpperBound() {
    long[] weight = new Random(1).longs(80, 1L << 39, 1L << 40).toArray();
    Arrays.stream(weight).forEach(w -> knapsack.add(w, w));
    long planted = IntStream.range(0, 40).mapToLong(i -> weight[2 * i]).sum();
    assertThat(knapsack.solve(planted)).isBetween(planted, planted + 100);
    assertThat(IntStream.range(0, 80).filter(knapsack::takes).mapToLong(i -> weight[i]).sum())
        .isLessThan(planted);
  }

  private static long sum(long[] values, int set) {
    return IntStream.range(0, values.length).mapToLong(i -> (set >> i & 1) * values[i]).sum();
  }
}
