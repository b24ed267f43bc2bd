package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.colony.Instances.Family;
import myrmex.core.BadInputException;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class CostTest {
  @Property(seed = "5", tries = 200)
  void theBoundNeverExceedsTheCheapestCostAndTheColonyFindsThatCost(
      @ForAll Family family,
      @ForAll @IntRange(min = 1, max = 6) int tasks,
      @ForAll @IntRange(min = 1, max = 4) int machines,
      @ForAll @IntRange(min = 1, max = 100) int percentSlack,
      @ForAll long seed)
      throws Exception {
    Problem problem = Instances.of(family, tasks, machines, seed);
    double deadline = Instances.optimum(problem) * (1 + percentSlack / 100.0);
    double cheapest =
        Instances.everySchedule(problem)
            .filter(s -> s.makespan() <= deadline)
            .mapToDouble(Schedule::cost)
            .min()
            .orElseThrow();
    Solution solution = Instances.colony(5000).cheapestWithin(deadline).solve(problem);
    assertThat(solution.objectiveBound()).isBetween(0.0, cheapest);
    assertThat(solution.makespan()).isLessThanOrEqualTo(deadline);
    // Ants tell times apart down to a billionth of the deadline.
    assertThat(solution.schedule().cost()).isBetween(cheapest, cheapest + 1e-7 * deadline);
  }

  @Property
  void meetsTheDeadlineAndComesNearTheBound(@ForAll Family family) throws Exception {
    Problem problem = Instances.of(family, 600, 12, 5);
    double deadline = 1.1 * Instances.minMin(problem).lowerBound();
    Solution solution = Instances.colony(100_000).cheapestWithin(deadline).solve(problem);
    assertThat(solution.makespan()).isLessThanOrEqualTo(deadline);
    // Over eighteen orders of magnitude a few tasks make the whole cost, and the bound splits them.
    if (family != Family.WIDE_RANGE) {
      assertThat(solution.objectiveGap()).isLessThan(0.01);
    }
  }

  @Example
  void aMachineMayBeFilledToTheDeadlineExactly() throws Exception {
    double[][] times = {{4, 4}, {4, 4}, {3, 3}, {3, 3}, {3, 3}};
    Solution solution =
        Instances.colony(2000)
            .cheapestWithin(9)
            .solve(Problem.ofMatrix(times, new double[] {1, 10}));
    assertThat(solution.schedule().cost()).isEqualTo(9 + 80);
  }

  @Property(seed = "7", tries = 150)
  void tenthsFitExactlyJustAsWholeNumbersDo(@ForAll long seed) throws Exception {
    Random random = new Random(seed);
    double[][] whole =
        Stream.generate(() -> random.ints(3, 1, 8).asDoubleStream().toArray())
            .limit(6)
            .toArray(double[][]::new);
    double[][] tenths =
        Arrays.stream(whole)
            .map(row -> Arrays.stream(row).map(time -> time / 10).toArray())
            .toArray(double[][]::new);
    double[] prices = {5, 1, 2};
    Problem exact = Problem.ofMatrix(whole, prices);
    double deadline = Instances.optimum(exact) + random.nextInt(3);
    double cheapest =
        Instances.everySchedule(exact)
            .filter(s -> s.makespan() <= deadline)
            .mapToDouble(Schedule::cost)
            .min()
            .orElseThrow();
    Solution solution =
        Instances.colony(5000)
            .cheapestWithin(deadline / 10)
            .solve(Problem.ofMatrix(tenths, prices));
    assertThat(solution.schedule().cost()).isCloseTo(cheapest / 10, within(1e-9));
    assertThat(solution.objectiveBound()).isLessThanOrEqualTo(solution.schedule().cost());
  }

  @Example
  void aDeadlineBelowTheBoundIsRefusedWithTheBound() {
    Problem problem = Problem.ofMatrix(new double[][] {{7, 7}, {7, 7}, {8, 8}});
    assertThatThrownBy(() -> Instances.colony(100).cheapestWithin(10).solve(problem))
        .isInstanceOf(BadInputException.class)
        .hasMessage(
            "no schedule can meet the deadline of 10: the makespan is at least 11. Give a later one.");
    assertThatThrownBy(() -> Instances.colony(100).cheapestWithin(12).solve(problem))
        .hasMessageContaining("the deadline of 12: the makespan is at least 14");
    assertThatThrownBy(
            () -> Instances.colony(100).withoutExactSearch().cheapestWithin(12).solve(problem))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the shortest took 14, and the bound is 11");
  }
}
