package myrmex.colony.makespan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import myrmex.colony.Mechanism;
import myrmex.colony.Problem;
import myrmex.colony.Task;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import org.junit.jupiter.api.Test;

/** One task that may go to any of four machines. */
class PheromoneMatrixTest {
  private static final Set<Mechanism> ALL = EnumSet.allOf(Mechanism.class);
  private static final Problem BY_TIMES = Problem.ofMatrix(new double[][] {{10, 40, 11, 20}});
  private static final ScoredSchedule ON_FIRST = new ScoredSchedule(110, new int[] {0});

  private static ConstructionGraph graph(Problem problem, Set<Mechanism> mechanisms) {
    return new ConstructionGraph(
        new int[] {0, 4},
        new int[] {0, 1, 2, 3},
        new int[] {10, 40, 11, 20},
        new float[4],
        new float[4],
        new int[4],
        new ScaledObjective(100, 100, 1, 1, 0, new int[0], new int[0]),
        1,
        Neighbours.of(problem),
        mechanisms,
        LocalSearch.ANNEALING);
  }

  private static float[] updated(Problem problem, Set<Mechanism> mechanisms) {
    PheromoneMatrix pheromone =
        new PheromoneMatrix(graph(problem, mechanisms), new float[] {1, 0, 0, 0});
    pheromone.localUpdate(ON_FIRST, 1);
    return pheromone.level();
  }

  @Test
  void aLocalUpdateMovesSimilarMachinesMoreThanUnlikeOnes() {
    float[] level = updated(BY_TIMES, ALL);
    assertThat(level[0]).isLessThan(1);
    assertThat(level[2]).isGreaterThan(level[3]);
    assertThat(level[3]).isGreaterThan(level[1]);
    assertThat(updated(BY_TIMES, Set.of())).containsExactly(level[0], 0, 0, 0);
  }

  @Test
  void whereTheFleetNamesRacksOnlyRackMatesAreNeighbours() {
    Fleet fleet = new Fleet(List.of(vm(1, "r1"), vm(1, "r2"), vm(3, "r1"), vm(1, "r1")));
    float[] level = updated(Problem.ofFleet(fleet, List.of(Task.of("t", 10, 0, 0))), ALL);
    assertThat(level[1]).isZero();
    assertThat(level[2]).isPositive().isLessThan(level[3]);
  }

  @Test
  void aBackwardAntDepositsOnlyWhereItBeatsTheTrail() {
    PheromoneMatrix pheromone =
        new PheromoneMatrix(graph(BY_TIMES, ALL), new float[] {0.9f, 0, 0, 0});
    pheromone.depositWhereHigher(ON_FIRST, 110);
    pheromone.depositWhereHigher(new ScoredSchedule(110, new int[] {1}), 110);
    pheromone.depositWhereHigher(new ScoredSchedule(150, new int[] {2}), 110);
    assertThat(pheromone.level()[0]).isEqualTo(0.9f);
    assertThat(pheromone.level()[2]).isPositive().isLessThan(pheromone.level()[1]);
  }

  @Test
  void seedingFavoursTheMachinesOnWhichATaskWouldFinishEarly() {
    double[] completion = {10, 0, 0, 0};
    float[] seeded = PheromoneMatrix.initial(graph(BY_TIMES, ALL), completion, new int[] {0});
    assertThat(List.of(seeded[1], seeded[3], seeded[2], seeded[0]))
        .isSorted()
        .doesNotHaveDuplicates();
    assertThat(PheromoneMatrix.initial(graph(BY_TIMES, Set.of()), completion, new int[] {0}))
        .containsOnly(0.25f);
  }

  private static VmType vm(double speed, String rack) {
    return new VmType("vm", 1, speed, 1, 1, 0, rack);
  }
}
