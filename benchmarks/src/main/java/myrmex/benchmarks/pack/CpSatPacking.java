package myrmex.benchmarks.pack;

import com.google.ortools.Loader;
import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CpSolverStatus;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import com.google.ortools.sat.Literal;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import myrmex.benchmarks.harness.CpSat;
import myrmex.colony.packing.Demands;

/**
 * OR-Tools CP-SAT on the packing model, with the greedy placement as its hint. The whole model is
 * too large, so it starts with the most crowded dimensions, and adds those that a solution
 * overloads.
 */
final class CpSatPacking {
  private static final int FIRST_DIMENSIONS = 8;

  /** The curves have three decimals, or are rounded up to that. */
  private static final double SCALE = 1000;

  private CpSatPacking() {}

  /**
   * The hosts of its best placement that fits; the hint's if it finds none. Building a model is not
   * timed.
   */
  static int hosts(Demands demands, int[] hint, Duration budget, int seed) {
    Loader.loadNativeLibraries();
    double[] total = Objects.requireNonNull(demands.loads(new int[demands.size()]).get(0));
    Set<Integer> dimensions = new TreeSet<>();
    IntStream.range(0, total.length)
        .boxed()
        .sorted(Comparator.comparingDouble(dimension -> -total[dimension]))
        .limit(FIRST_DIMENSIONS)
        .forEach(dimensions::add);
    int[] best = hint;
    for (double left = budget.toNanos() / 1e9; left > 0.1; ) {
      CpModel model = new CpModel();
      Literal[][] placed = build(model, demands, dimensions, best);
      CpSolver solver = new CpSolver();
      solver
          .getParameters()
          .setMaxTimeInSeconds(left)
          .setNumWorkers(Runtime.getRuntime().availableProcessors())
          .setRandomSeed(seed)
          .setStopAfterFirstSolution(true);
      CpSolverStatus status = solver.solve(model);
      left -= solver.wallTime();
      if (status != CpSolverStatus.OPTIMAL && status != CpSolverStatus.FEASIBLE) {
        break;
      }
      int[] found = CpSat.assignment(solver, placed);
      if (demands.overloadedSteps(found) == 0) {
        best = found;
      }
      for (double[] load : demands.loads(found).values()) {
        IntStream.range(0, load.length)
            .boxed()
            .filter(dimension -> load[dimension] > capacityOf(demands, dimension))
            .max(Comparator.comparingDouble(dimension -> load[dimension]))
            .ifPresent(dimensions::add);
      }
    }
    return (int) Arrays.stream(best).distinct().count();
  }

  /** Asks for one host less than the best placement has. */
  private static Literal[][] build(
      CpModel model, Demands demands, Set<Integer> dimensions, int[] best) {
    int hosts = (int) Arrays.stream(best).distinct().count() - 1;
    Literal[][] placed = new Literal[demands.size()][hosts];
    for (int one = 0; one < placed.length; one++) {
      Arrays.setAll(placed[one], host -> model.newBoolVar(""));
      model.addExactlyOne(placed[one]);
      for (int host = 0; host < hosts && best[one] < hosts; host++) {
        model.addHint(placed[one][host], best[one] == host);
      }
    }
    for (int dimension : dimensions) {
      for (int host = 0; host < hosts; host++) {
        LinearExprBuilder load = LinearExpr.newBuilder();
        for (int one = 0; one < placed.length; one++) {
          load.addTerm(
              placed[one][host],
              (long) Math.ceil(SCALE * demands.values().get(one)[dimension] - 1e-6));
        }
        model.addLessOrEqual(load, (long) (SCALE * capacityOf(demands, dimension)));
      }
    }
    return placed;
  }

  private static double capacityOf(Demands demands, int dimension) {
    return demands.capacity()[dimension / demands.times().length];
  }
}
