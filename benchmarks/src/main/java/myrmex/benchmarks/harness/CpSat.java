package myrmex.benchmarks.harness;

import com.google.ortools.Loader;
import com.google.ortools.sat.CpModel;
import com.google.ortools.sat.CpSolver;
import com.google.ortools.sat.CpSolverSolutionCallback;
import com.google.ortools.sat.CpSolverStatus;
import com.google.ortools.sat.IntVar;
import com.google.ortools.sat.LinearExpr;
import com.google.ortools.sat.LinearExprBuilder;
import com.google.ortools.sat.Literal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.Improvement;
import myrmex.colony.Problem;

/** OR-Tools CP-SAT on the assignment model, with a worker for each core. */
public final class CpSat implements Method {
  /** Rounding a time to a whole number then moves it by at most 5e-7 of the makespan. */
  private static final double SCALED_BOUND = 1e6;

  @Override
  public String id() {
    return "cp-sat";
  }

  @Override
  public String label() {
    return "CP-SAT";
  }

  @Override
  public Outcome solve(Problem problem, Duration budget, int seed) {
    Loader.loadNativeLibraries();
    ScaledTimes times = new ScaledTimes(problem, SCALED_BOUND);
    CpModel model = new CpModel();
    Literal[][] placed = build(model, problem, times);
    CpSolver solver = new CpSolver();
    solver
        .getParameters()
        .setMaxTimeInSeconds(budget.toNanos() / 1e9)
        .setNumWorkers(Runtime.getRuntime().availableProcessors())
        .setRandomSeed(seed);
    List<Improvement> history = Collections.synchronizedList(new ArrayList<>());
    CpSolverStatus status =
        solver.solve(
            model,
            new CpSolverSolutionCallback() {
              @Override
              public void onSolutionCallback() {
                history.add(new Improvement(wallTime(), times.unscaled(objectiveValue())));
              }
            });
    double bound = times.unscaled(solver.bestObjectiveBound());
    return switch (status) {
      case OPTIMAL, FEASIBLE ->
          new Outcome(assignment(solver, placed), bound, solver.wallTime(), history);
      case UNKNOWN -> new Outcome(null, bound, solver.wallTime(), history);
      default ->
          throw new IllegalStateException(
              "CP-SAT ended as " + status + ": " + solver.getSolutionInfo());
    };
  }

  private static Literal[][] build(CpModel model, Problem problem, ScaledTimes times) {
    Literal[][] placed = new Literal[problem.tasks()][problem.machines()];
    List<LinearExprBuilder> loads =
        Stream.generate(LinearExpr::newBuilder).limit(problem.machines()).toList();
    for (int task = 0; task < problem.tasks(); task++) {
      for (int machine = 0; machine < problem.machines(); machine++) {
        if (times.allows(task, machine)) {
          placed[task][machine] = model.newBoolVar("");
          loads.get(machine).addTerm(placed[task][machine], Math.round(times.of(task, machine)));
        } else {
          placed[task][machine] = model.falseLiteral();
        }
      }
      model.addExactlyOne(placed[task]);
    }
    // Each task's time may have been rounded up.
    IntVar makespan = model.newIntVar(0, Math.round(times.horizon()) + problem.tasks(), "makespan");
    loads.forEach(load -> model.addLessOrEqual(load, makespan));
    model.minimize(makespan);
    return placed;
  }

  public static int[] assignment(CpSolver solver, Literal[][] placed) {
    return Arrays.stream(placed)
        .mapToInt(
            row ->
                IntStream.range(0, row.length)
                    .filter(machine -> solver.booleanValue(row[machine]))
                    .findFirst()
                    .orElseThrow())
        .toArray();
  }
}
