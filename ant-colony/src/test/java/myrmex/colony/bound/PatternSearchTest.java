package myrmex.colony.bound;

import static myrmex.colony.bound.TinyInstances.bruteForce;
import static myrmex.colony.bound.TinyInstances.tiny;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PatternSearchTest {
  private static final long BUDGET = 2_000_000_000L;

  @Test
  void provesTheOptimumThatBruteForceFinds() {
    for (int seed = 0; seed < 300; seed++) {
      Instance instance = tiny(seed);
      CheckedBracket bracket = new CheckedBracket(instance, BUDGET);
      PatternSearch.prove(instance, bracket, seed);
      long optimum = bruteForce(instance);
      assertThat(bracket.lower()).as("seed %d", seed).isEqualTo(optimum);
      assertThat(bracket.upper()).as("seed %d", seed).isEqualTo(optimum);
    }
  }

  @Test
  void theCompleteSearchIsRightWhateverThePrices() {
    for (int seed = 0; seed < 1500; seed++) {
      Instance instance = tiny(seed);
      long optimum = bruteForce(instance);
      long[] prices = new SplittableRandom(seed).longs(instance.tasks(), 0, 1 + seed % 7).toArray();
      CheckedBracket bracket = new CheckedBracket(instance, BUDGET);
      for (long trial = Math.max(0, optimum - 1); trial <= optimum; trial++) {
        new BinCompletion(instance, trial, prices, bracket, new WorkMeter(bracket)).run(BUDGET);
      }
      assertThat(bracket.lower()).as("seed %d", seed).isEqualTo(optimum);
      assertThat(bracket.upper()).as("seed %d", seed).isEqualTo(optimum);
    }
  }

  @Test
  void countingSeesThatSomeMachineHoldsFourTasks() {
    for (long scale : new long[] {1, 1L << 35}) {
      long[] time = LongStream.range(0, 13).map(task -> (100 + task) * scale).toArray();
      CheckedBracket bracket = new CheckedBracket(identical(4, time), BUDGET);
      CountingBound.raise(bracket.instance, bracket, new WorkMeter(bracket));
      long fourShortest = (100 + 101 + 102 + 103) * scale;
      assertThat(bracket.lower()).isBetween(fourShortest - (fourShortest >> 32), fourShortest);
    }
  }

  @Test
  void searchClosesAGapThatNoPricesCan() {
    CheckedBracket bracket = new CheckedBracket(TinyInstances.beyondPrices(), BUDGET);
    PatternSearch.prove(bracket.instance, bracket, 1);
    assertThat(bracket.byPrices).isLessThan(3);
    assertThat(bracket.lower()).isEqualTo(3);
    assertThat(bracket.upper()).isEqualTo(3);
  }

  @Test
  void provesMiddleSizedInstancesByPrices() {
    for (int seed = 0; seed < 4; seed++) {
      long[] time = new SplittableRandom(seed).longs(60, 50, 101).toArray();
      CheckedBracket bracket = new CheckedBracket(identical(27, time), BUDGET);
      PatternSearch.prove(bracket.instance, bracket, seed);
      assertThat(bracket.lower()).isEqualTo(bracket.upper());
      assertThat(bracket.byPrices).isEqualTo(bracket.upper());
      assertThat(bracket.lower()).isGreaterThan(Arrays.stream(time).sum() / 27 + 1);
    }
  }

  @Test
  void improveFindsAPlantedPerfectPacking() {
    SplittableRandom random = new SplittableRandom(1);
    long[] time = new long[80];
    for (int machine = 0; machine < 20; machine++) {
      time[machine] = 1000;
      for (int task = machine + 20; task < time.length; task += 20) {
        time[task] = random.nextLong(100, 300);
        time[machine] -= time[task];
      }
    }
    CheckedBracket bracket = new CheckedBracket(identical(20, time), BUDGET);
    bracket.excludeBySearch(999);
    PatternSearch.improve(bracket.instance, bracket, 1);
    assertThat(bracket.upper()).isEqualTo(1000);
  }

  @Test
  void keepsToItsBudgetAndRepeatsItself() {
    long budget = 30_000_000;
    Instance instance = identical(12, new SplittableRandom(2).longs(36, 1, 1L << 40).toArray());
    CheckedBracket[] runs = new CheckedBracket[2];
    for (int run = 0; run < runs.length; run++) {
      runs[run] = new CheckedBracket(instance, budget);
      PatternSearch.improve(instance, runs[run], 3);
      assertThat(runs[run].spent).isBetween(budget, budget + 200_000);
      runs[run].spent = 0;
      PatternSearch.prove(instance, runs[run], 3);
      assertThat(runs[run].spent).isLessThan(budget + 200_000);
    }
    assertThat(runs[0].best()).isEqualTo(runs[1].best());
    assertThat(runs[0].lower()).isEqualTo(runs[1].lower());
  }

  @Test
  void suitsFewTypesOfSeveralMachines() {
    assertThat(PatternSearch.suits(new Instance(new int[] {3, 1}, new long[2][50]))).isTrue();
    assertThat(PatternSearch.suits(new Instance(new int[] {2, 1}, new long[2][50]))).isFalse();
    assertThat(PatternSearch.suits(identical(100, new long[100_000]))).isFalse();
  }

  private static Instance identical(int machines, long[] time) {
    return new Instance(new int[] {machines}, new long[][] {time});
  }
}
