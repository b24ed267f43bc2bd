package myrmex.colony.heuristic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import myrmex.colony.Algorithm;
import myrmex.colony.Instances;
import myrmex.colony.Instances.Family;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HeuristicsTest {
  private static final Problem BY_HAND =
      Problem.ofMatrix(new double[][] {{2, 3}, {4, 9}, {7, 8}, {5, 1}});

  @ParameterizedTest
  @CsvSource({
    "ROUND_ROBIN, 0101",
    "MCT, 0011",
    "LONGEST_FIRST, 0101",
    "MIN_MIN, 0011",
    "MAX_MIN, 0101",
    "SUFFERAGE, 1001"
  })
  void eachGivesTheScheduleWorkedOutByHand(Algorithm algorithm, String machines) throws Exception {
    Schedule schedule = new Scheduler().algorithm(algorithm).solve(BY_HAND).schedule();
    assertThat(schedule.assignment()).isEqualTo(machines.chars().map(c -> c - '0').toArray());
  }

  @Test
  void maxMinLooksAtLoadsWhereLongestFirstDoesNot() {
    Problem problem = Problem.ofMatrix(new double[][] {{10, 11}, {5, 6}, {4, 9}, {9, 3}});
    assertThat(Heuristics.longestFirst(problem).assignment()).containsExactly(0, 1, 0, 1);
    assertThat(Heuristics.maxMin(problem).assignment()).containsExactly(0, 0, 1, 1);
  }

  @Test
  void sufferageServesTheTaskWithMostToLose() {
    Problem problem = Problem.ofMatrix(new double[][] {{4, 5}, {5, 50}});
    assertThat(Heuristics.sufferage(problem).makespan()).isEqualTo(5);
    assertThat(MinMin.schedule(problem).makespan()).isEqualTo(9);
  }

  @ParameterizedTest
  @EnumSource
  void everyAlgorithmHandlesEveryFamilyAndGetsOneBound(Algorithm algorithm) throws Exception {
    for (Family family : Family.values()) {
      Problem problem = Instances.of(family, 40, 7, 3);
      Solution solution = Instances.colony(2000).algorithm(algorithm).solve(problem);
      double linear = Instances.minMin(problem).lowerBound();
      assertThat(solution.prices().lowerBound()).isEqualTo(linear);
      assertThat(solution.lowerBound()).isBetween(linear, solution.makespan());
    }
  }

  @Test
  void theTextbookColonyImprovesOnItsStartAndRepeatsItself() throws Exception {
    Problem problem = Instances.of(Family.UNRELATED, 100, 5, 1);
    Scheduler textbook = Instances.colony(10_000).algorithm(Algorithm.ACS);
    assertThat(textbook.solve(problem).makespan())
        .isLessThan(Heuristics.minimumCompletionTime(problem).makespan())
        .isEqualTo(textbook.solve(problem).makespan());
  }

  @Test
  void aQuadraticHeuristicRefusesALargeBatchAtOnce() {
    assertThatThrownBy(() -> Heuristics.maxMin(Instances.of(Family.FLEET, 80_000, 4, 1)))
        .hasMessageStartingWith(
            "max-min takes quadratic time, and its limit on these machines is 70,710 tasks");
  }
}
