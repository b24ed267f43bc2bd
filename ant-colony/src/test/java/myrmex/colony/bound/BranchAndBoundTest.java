package myrmex.colony.bound;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BranchAndBoundTest {
  private static final long BUDGET = 2_000_000_000L;

  private static CheckedBracket solve(Instance instance, double[] machinePrices) {
    CheckedBracket bracket = new CheckedBracket(instance, BUDGET);
    new BranchAndBound(instance, machinePrices, bracket).run();
    return bracket;
  }

  private static CheckedBracket solve(Instance instance) {
    double[] equal = new double[instance.types()];
    Arrays.fill(equal, 1);
    return solve(instance, equal);
  }

  private static Instance unrelated(int tasks, int machines, long from, long to, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    return new Instance(
        Stream.generate(() -> 1).limit(machines).mapToInt(one -> one).toArray(),
        Stream.generate(() -> random.longs(tasks, from, to + 1).toArray())
            .limit(machines)
            .toArray(long[][]::new));
  }

  @Test
  void provesTheOptimumThatBruteForceFindsWhateverTheFirstPrices() {
    for (int seed = 0; seed < 400; seed++) {
      Instance instance =
          seed % 2 == 0 ? TinyInstances.tiny(seed) : unrelated(11, 4, seed % 3 * 50L, 120, seed);
      CheckedBracket bracket =
          solve(instance, new SplittableRandom(seed).doubles(instance.types()).toArray());
      long optimum = TinyInstances.bruteForce(instance);
      assertThat(bracket.lower()).as("seed %d", seed).isEqualTo(optimum);
      assertThat(bracket.upper()).as("seed %d", seed).isEqualTo(optimum);
    }
  }

  /** These are too large for brute force, but the two searches share no method. */
  @Test
  void agreesWithThePatternSearch() {
    for (int seed = 0; seed < 40; seed++) {
      Instance instance = unrelated(28, 8, 100, 400, seed);
      CheckedBracket patterns = new CheckedBracket(instance, BUDGET);
      PatternSearch.prove(instance, patterns, seed);
      CheckedBracket bracket = solve(instance);
      assertThat(List.of(bracket.lower(), bracket.upper(), patterns.lower()))
          .as("seed %d", seed)
          .containsOnly(patterns.upper());
    }
  }

  @Test
  void searchClosesAGapThatNoPricesCan() {
    CheckedBracket bracket = solve(TinyInstances.beyondPrices());
    assertThat(bracket.byPrices).isLessThan(3);
    assertThat(bracket.lower()).isEqualTo(3);
  }

  @Test
  void pricesSeeThatSomeMachineHoldsFourTasks() {
    Instance instance = unrelated(100, 30, 100, 120, 1);
    CheckedBracket bracket = new CheckedBracket(instance, 20_000_000);
    new BranchAndBound(instance, new double[30], bracket).run();
    assertThat(bracket.byPrices).isGreaterThanOrEqualTo(400);
  }
}
