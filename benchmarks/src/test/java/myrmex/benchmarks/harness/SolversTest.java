package myrmex.benchmarks.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.colony.Improvement;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SolversTest {
  private static final int TASKS = 7;
  private static final int MACHINES = 3;

  static Stream<Arguments> solversAndUnits() {
    return Stream.of(new CpSat(), new Highs())
        .flatMap(solver -> Stream.of(1e-6, 1.0, 1e9).map(unit -> Arguments.of(solver, unit)));
  }

  @ParameterizedTest
  @MethodSource("solversAndUnits")
  void findsTheOptimumOfATinyInstance(Method solver, double unit) throws Exception {
    Random random = new Random(7);
    double[][] times = new double[TASKS][];
    Arrays.setAll(times, task -> random.doubles(MACHINES, unit, 20 * unit).toArray());
    times[0][0] = 1e6 * unit;
    times[1][2] = 0;
    Problem problem = Problem.ofMatrix(times);
    double optimum = bruteForce(problem, new int[TASKS], 0);

    Method.Outcome outcome = solver.solve(problem, Duration.ofMinutes(1), 1);

    assertThat(Schedule.evaluate(problem, outcome.machineOf()).makespan()).isEqualTo(optimum);
    assertThat(outcome.history().get(outcome.history().size() - 1).value())
        .isCloseTo(optimum, withinPercentage(0.001));
    assertThat(outcome.bound()).isCloseTo(optimum, withinPercentage(0.001));
  }

  @ParameterizedTest
  @MethodSource("myrmex.benchmarks.harness.Method#solvers")
  void provesAWholeOptimumExactly(Method solver) throws Exception {
    Problem problem = new Generated(Family.U_100_120, TASKS, MACHINES).read();

    Method.Outcome outcome = solver.solve(problem, Duration.ofMinutes(1), 1);

    assertThat(outcome.bound()).isEqualTo(bruteForce(problem, new int[TASKS], 0));
  }

  private static double bruteForce(Problem problem, int[] machineOf, int task) {
    if (task == TASKS) {
      return Schedule.evaluate(problem, machineOf).makespan();
    }
    double best = Double.POSITIVE_INFINITY;
    for (int machine = 0; machine < MACHINES; machine++) {
      machineOf[task] = machine;
      best = Math.min(best, bruteForce(problem, machineOf, task + 1));
    }
    return best;
  }

  @Test
  void aHalfWrittenIncumbentCountsOnlyOnceItIsWhole(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("sol"), "Objective 3\n# Columns -3\nx0 1 0\nx1 1e-12 1\nx3 1 ");
    HighsIncumbents incumbents =
        new HighsIncumbents(Problem.ofMatrix(new double[][] {{2, 5}, {4, 3}}), file);
    incumbents.readNew(1);
    assertThat(incumbents.outcome(0, 1).machineOf()).isNull();

    Files.writeString(file, "3\nx4 3 4\n", StandardOpenOption.APPEND);
    incumbents.readNew(2);
    assertThat(incumbents.outcome(0, 2).machineOf()).containsExactly(0, 1);
    assertThat(incumbents.outcome(0, 2).history()).containsExactly(new Improvement(2, 3));
  }
}
