package myrmex.colony.lp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.Instances;
import myrmex.colony.Instances.Family;
import myrmex.colony.Problem;
import myrmex.colony.Solution;
import myrmex.colony.Task;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import net.jqwik.api.Assume;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.optim.linear.LinearConstraint;
import org.apache.commons.math3.optim.linear.LinearConstraintSet;
import org.apache.commons.math3.optim.linear.LinearObjectiveFunction;
import org.apache.commons.math3.optim.linear.NonNegativeConstraint;
import org.apache.commons.math3.optim.linear.Relationship;
import org.apache.commons.math3.optim.linear.SimplexSolver;

class MachinePricesTest {
  @Property(seed = "2", tries = 300)
  void theBoundNeverExceedsTheOptimum(
      @ForAll Family family,
      @ForAll @IntRange(min = 1, max = 7) int tasks,
      @ForAll @IntRange(min = 1, max = 4) int machines,
      @ForAll long seed)
      throws Exception {
    Problem problem = Instances.of(family, tasks, machines, seed);
    assertThat(Instances.minMin(problem).lowerBound()).isBetween(0.0, Instances.optimum(problem));
  }

  @Property(seed = "3", tries = 120)
  void theBoundReachesTheOptimumOfTheLinearProgramme(
      @ForAll Family family,
      @ForAll @IntRange(min = 5, max = 30) int tasks,
      @ForAll @IntRange(min = 2, max = 6) int machines,
      @ForAll long seed)
      throws Exception {
    Assume.that(family != Family.WIDE_RANGE); // Beyond the simplex solver's precision.
    Problem problem = Instances.of(family, tasks, machines, seed);
    Solution solution = Instances.minMin(problem);
    assertThat(solution.lowerBound()).isGreaterThanOrEqualTo(linearOptimum(problem) * (1 - 1e-5));
    assertThat(IntStream.range(0, machines).mapToDouble(solution.prices()::of).sum())
        .isCloseTo(1, withinPercentage(1e-9));
  }

  @Example
  void vmsThatFewTasksFitAreWorthNothing() throws Exception {
    Fleet fleet =
        new Fleet(
            List.of(
                new VmType("tiny", 50, 1, 0.1, 1, 0, null),
                new VmType("big", 2, 2, 1, 1, 0, null)));
    List<Task> tasks = new ArrayList<>(Collections.nCopies(100, Task.of("wide", 10.1, 0.5, 0)));
    tasks.addAll(Collections.nCopies(100, Task.of("narrow", 10.1, 0.05, 0)));
    MachinePrices prices = Instances.minMin(Problem.ofFleet(fleet, tasks)).prices();
    assertThat(prices.lowerBound()).isCloseTo(100 * 10.1 / 4, withinPercentage(1e-4));
    assertThat(prices.of(0)).isLessThan(1e-7);
    assertThat(prices.boundIsOneTask()).isFalse();
  }

  @Example
  void oneLongTaskSetsTheBound() throws Exception {
    MachinePrices prices =
        Instances.minMin(Problem.ofMatrix(new double[][] {{9.5, 9.5}, {1, 1}})).prices();
    assertThat(prices.lowerBound()).isEqualTo(9.5);
    assertThat(prices.boundIsOneTask()).isTrue();
  }

  @Example
  void wholeTimesRoundTheBoundUp() throws Exception {
    double[][] threeOnTwo = {{1, 1}, {1, 1}, {1, 1}};
    assertThat(Instances.minMin(Problem.ofMatrix(threeOnTwo)).lowerBound()).isEqualTo(2);
  }

  /** The variables are each task's share on each machine, and then the makespan. */
  private static double linearOptimum(Problem problem) {
    int machines = problem.machines();
    int makespan = problem.tasks() * machines;
    List<LinearConstraint> constraints = new ArrayList<>();
    double[][] loads = new double[machines][makespan + 1];
    for (int task = 0; task < problem.tasks(); task++) {
      double[] shares = new double[makespan + 1];
      for (int machine = 0; machine < machines; machine++) {
        if (Double.isFinite(problem.time(task, machine))) {
          shares[task * machines + machine] = 1;
          loads[machine][task * machines + machine] = problem.time(task, machine);
        }
      }
      constraints.add(new LinearConstraint(shares, Relationship.EQ, 1));
    }
    for (double[] load : loads) {
      load[makespan] = -1;
      constraints.add(new LinearConstraint(load, Relationship.LEQ, 0));
    }
    double[] objective = new double[makespan + 1];
    objective[makespan] = 1;
    return new SimplexSolver()
        .optimize(
            new LinearObjectiveFunction(objective, 0),
            new LinearConstraintSet(constraints),
            new NonNegativeConstraint(true))
        .getValue();
  }
}
