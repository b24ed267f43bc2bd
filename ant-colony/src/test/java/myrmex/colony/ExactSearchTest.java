package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.colony.Instances.Family;
import myrmex.colony.LowerBound.Source;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ExactSearchTest {
  private static Problem uniform(int tasks, int machines, int from, int to, double divisor) {
    Random random = new Random(tasks);
    return Problem.ofMatrix(
        Stream.generate(
                () -> random.ints(machines, from, to + 1).mapToDouble(t -> t / divisor).toArray())
            .limit(tasks)
            .toArray(double[][]::new));
  }

  @Property(seed = "5", tries = 400)
  void provesTheOptimumThatBruteForceFinds(
      @ForAll Family family,
      @ForAll @IntRange(min = 1, max = 7) int tasks,
      @ForAll @IntRange(min = 1, max = 4) int machines,
      @ForAll long seed)
      throws Exception {
    Problem tiny = Instances.of(family, tasks, machines, seed);
    Solution solution = Instances.colony(1_000_000).solve(tiny);
    double optimum = Instances.optimum(tiny);
    assertThat(solution.makespan()).isCloseTo(optimum, withinPercentage(1e-7));
    assertThat(solution.lowerBound()).isLessThanOrEqualTo(optimum * (1 + 1e-12));
    assertThat(solution.proof().certified()).isLessThanOrEqualTo(optimum * (1 + 1e-12));
    assertThat(solution.gap()).isLessThanOrEqualTo(1e-9);
    assertThat(solution.rounds()).isZero();
  }

  @Example
  void fewTasksToAMachineEndEarlyWithAGapOfZeroInAnyUnit() throws Exception {
    for (double divisor : new double[] {1, 100, 1 / 64.0, Math.PI}) {
      Solution solution =
          Instances.colony(1)
              .budget(Budget.ofTime(Duration.ofHours(1)))
              .solve(uniform(100, 30, 100, 120, divisor));
      assertThat(solution.prices().lowerBound() * divisor).isLessThan(340);
      assertThat(solution.makespan() * divisor).isCloseTo(400, withinPercentage(1e-9));
      assertThat(solution.gap()).isZero();
      assertThat(solution.proof().source()).isEqualTo(Source.TASK_PRICES);
      assertThat(solution.proof().taskPrices()).hasSize(100);
    }
  }

  @Example
  void aProofWithoutACertificateSaysSo() throws Exception {
    double no = 9;
    double[][] times = {
      {2, 2, no, no}, {no, no, 2, 2}, {1, no, 1, no}, {1, no, no, 1}, {no, 1, 1, no}, {no, 1, no, 1}
    };
    Solution solution = Instances.colony(10_000).solve(Problem.ofMatrix(times));
    assertThat(solution.lowerBound()).isEqualTo(3);
    assertThat(solution.proof().source()).isEqualTo(Source.SEARCH);
    assertThat(solution.proof().certified()).isEqualTo(2);
  }

  @Example
  void aBoundIsRoundedUpToTheUnitOfTheTimes() throws Exception {
    for (double time : new double[] {60, 0.25, 0.007}) {
      double[][] threeOnTwo = new double[3][2];
      Arrays.stream(threeOnTwo).forEach(row -> Arrays.fill(row, time));
      assertThat(Instances.minMin(Problem.ofMatrix(threeOnTwo)).lowerBound()).isEqualTo(2 * time);
    }
  }

  @Example
  void decimalTimesThatMeetTheBoundHaveNoGap() throws Exception {
    Solution solution = Instances.minMin(Problem.ofMatrix(new double[][] {{0.1}, {0.2}}));
    assertThat(solution.makespan()).isNotEqualTo(0.3).isEqualTo(solution.lowerBound());
    assertThat(solution.gap()).isZero();
  }

  @Example
  void aBoundThatRoundingPutsAboveTheMakespanIsTheMakespan() throws Exception {
    double[][] times = {{1.2}, {1.3}, {2.5}, {1.9}, {2.8}, {0.6}};
    Solution solution = Instances.minMin(Problem.ofMatrix(times));
    assertThat(solution.proof().certified()).isEqualTo(solution.makespan()).isLessThan(10.3);
  }

  @Property(seed = "6", tries = 150)
  void largeWholeTimesGetNoAllowanceForRounding(
      @ForAll @IntRange(min = 30, max = 50) int bits, @ForAll long seed) throws Exception {
    Random random = new Random(seed);
    double[][] times = new double[5][];
    Arrays.setAll(
        times, task -> random.ints(3, 0, 900).mapToDouble(t -> (1L << bits) + t).toArray());
    Problem problem = Problem.ofMatrix(times);
    Solution solution = Instances.colony(2000).solve(problem);
    double optimum = Instances.optimum(problem);
    assertThat(solution.lowerBound()).isLessThanOrEqualTo(optimum);
    assertThat(solution.makespan()).isCloseTo(optimum, withinPercentage(bits < 42 ? 0 : 1e-9));
  }

  @Property(seed = "7", tries = 100)
  void theSmallestDoublesGetATrueBound(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    double[][] times = new double[5][];
    Arrays.setAll(
        times, task -> random.ints(2, 1, 8).mapToDouble(t -> t * Double.MIN_VALUE).toArray());
    Problem problem = Problem.ofMatrix(times);
    assertThat(Instances.colony(500).solve(problem).lowerBound())
        .isLessThanOrEqualTo(Instances.optimum(problem));
  }

  @Example
  void aWantedGapEndsTheProof() throws Exception {
    Solution solution =
        Instances.colony(1L << 30)
            .stopAtGap(0.005)
            .solve(Instances.of(Family.UNRELATED, 600, 40, 1));
    assertThat(solution.gap()).isStrictlyBetween(0.0, 0.005);
    assertThat(solution.rounds()).isZero();
  }
}
