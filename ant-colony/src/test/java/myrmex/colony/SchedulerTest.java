package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.colony.Instances.Family;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.core.task.ThreadRunner;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SchedulerTest {
  private final Problem problem = Instances.of(Family.UNRELATED, 400, 24, 1);

  @Property(seed = "4", tries = 150)
  void findsTheOptimumOfTinyProblems(
      @ForAll Family family,
      @ForAll @IntRange(min = 1, max = 7) int tasks,
      @ForAll @IntRange(min = 1, max = 4) int machines,
      @ForAll long seed)
      throws Exception {
    Problem tiny = Instances.of(family, tasks, machines, seed);
    Solution solution = Instances.colony(5000).withoutExactSearch().solve(tiny);
    double optimum = Instances.optimum(tiny);
    assertThat(solution.makespan()).isBetween(optimum, optimum * (1 + 1e-8));
    assertThat(solution.gap()).isFinite().isNotNegative();
  }

  @Property
  void comesNearTheBoundInEveryFamily(@ForAll Family family) throws Exception {
    Problem larger = Instances.of(family, 600, 12, 5);
    Solution solution = Instances.colony(100_000).solve(larger);
    assertThat(solution.makespan()).isLessThanOrEqualTo(Instances.minMin(larger).makespan());
    assertThat(solution.gap()).isLessThan(0.01);
  }

  @Example
  void aBudgetInStepsGivesOneScheduleOnAnyNumberOfThreads() throws Exception {
    Solution alone = Instances.colony(20_000).islands(new ThreadRunner(1, () -> {})).solve(problem);
    Solution many = Instances.colony(20_000).islands(new ThreadRunner(6, () -> {})).solve(problem);
    Solution reseeded = Instances.colony(20_000).seed(2).solve(problem);
    assertThat(assignment(many)).isEqualTo(assignment(alone)).isNotEqualTo(assignment(reseeded));
    assertThat(alone.steps()).isEqualTo(20_000L * 4 * 2 * 2);
  }

  @Property
  void eachMechanismChangesTheSearchAndNoneChangesThePrices(@ForAll Mechanism mechanism)
      throws Exception {
    Solution full = Instances.colony(20_000).solve(problem);
    Solution without = Instances.colony(20_000).without(mechanism).solve(problem);
    assertThat(assignment(without)).isNotEqualTo(assignment(full));
    assertThat(without.prices().lowerBound() / full.prices().lowerBound())
        .isBetween(1 - 1e-5, 1 + 1e-5);
    assertThat(without.makespan()).isLessThan(Instances.minMin(problem).makespan());
  }

  @Example
  void theListenerHearsOfTheSeedAndOfEachRound() throws Exception {
    List<Solution> heard = new ArrayList<>();
    Solution last =
        Instances.colony(50_000).withoutExactSearch().listener(heard::add).solve(problem);
    assertThat(heard).extracting(Solution::rounds).containsExactly(0, 1, 2);
    assertThat(heard.get(0).makespan()).isEqualTo(Instances.minMin(problem).makespan());
    assertThat(heard.get(2).makespan()).isEqualTo(last.makespan());
    assertThat(last.history())
        .hasSizeGreaterThan(2)
        .isSortedAccordingTo(Comparator.comparing(Improvement::seconds));
    assertThat(last.history())
        .extracting(Improvement::value)
        .startsWith(heard.get(0).makespan())
        .endsWith(last.makespan());
  }

  @Example
  void aBudgetInTimeThatTheSeedUsesUpStillGetsOneGeneration() throws Exception {
    Solution solution =
        Instances.colony(1).budget(Budget.ofTime(Duration.ofNanos(1), 2, 3)).solve(problem);
    assertThat(solution.rounds()).isEqualTo(1);
    assertThat(solution.makespan()).isLessThan(Instances.minMin(problem).makespan());
  }

  @Example
  void aSearchStopsOnceTheWantedGapIsProven() throws Exception {
    Solution solution =
        Instances.colony(1_000_000).withoutExactSearch().stopAtGap(0.01).solve(problem);
    assertThat(solution.gap()).isLessThanOrEqualTo(0.01);
    assertThat(solution.steps()).isBetween(1L, 1_000_000L);
  }

  @Example
  void aSeedThatMeetsTheBoundNeedsNoSearch() throws Exception {
    Solution solution =
        Instances.colony(1000).solve(Problem.ofMatrix(new double[][] {{0, 3}, {2, 0}}));
    assertThat(List.of(solution.makespan(), solution.gap())).containsOnly(0.0);
    assertThat(solution.steps()).isZero();
  }

  @Example
  void aFleetsCandidatesGrowWithItsTasksAndNotWithItsVms() throws Exception {
    Problem large = Instances.of(Family.FLEET, 40_000, 2000, 1);
    List<Integer> sizes = new ArrayList<>();

    Instances.colony(1)
        .without(Mechanism.PRICES)
        .budget(Budget.ofSteps(10, 1, 1, 1))
        .checkpoints(checkpoint -> sizes.add(checkpoint.snapshot.memory().pheromone().length))
        .solve(large);
    assertThat(sizes).singleElement().matches(pairs -> pairs < 40 * large.tasks());
  }

  @Example
  void aTaskThatFitsNoVmIsNamed() {
    Fleet fleet =
        new Fleet(
            List.of(
                new VmType("a", 1, 1, 1, 0.1, 0, null), new VmType("b", 1, 1, 0.1, 1, 0, null)));
    assertThatThrownBy(() -> Problem.ofFleet(fleet, List.of(Task.of("t7", 5, 0.5, 0.5))))
        .isInstanceOf(BadInputException.class)
        .hasMessage(
            "task \"t7\" asks for CPU 0.5 and memory 0.5, and no VM has both; add a VM type that does.");
  }

  private int[] assignment(Solution solution) {
    return solution.schedule().assignment();
  }
}
