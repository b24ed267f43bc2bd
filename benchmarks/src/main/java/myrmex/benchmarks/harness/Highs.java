package myrmex.benchmarks.harness;

import com.google.ortools.Loader;
import com.google.ortools.linearsolver.MPConstraintProto;
import com.google.ortools.linearsolver.MPModelProto;
import com.google.ortools.linearsolver.MPModelRequest;
import com.google.ortools.linearsolver.MPSolutionResponse;
import com.google.ortools.linearsolver.MPSolver;
import com.google.ortools.linearsolver.MPVariableProto;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import myrmex.colony.Problem;

/**
 * The MIP solver HiGHS, through OR-Tools, on the assignment model. OR-Tools drops the solution when
 * HiGHS stops at its time limit, and has no callback, so both come from {@link HighsIncumbents}.
 * The bound comes from its log.
 */
public final class Highs implements Method {
  /** Far above the solver's absolute tolerances, which are about 1e-6. */
  private static final double SCALED_BOUND = 1e3;

  private static final double INTEGER_TOLERANCE = 1e-6;
  private static final Pattern DUAL_BOUND =
      Pattern.compile("(?m)^ *Dual bound +([0-9][0-9.e+-]*)$");
  private static final long POLL_MILLIS = 10;

  @Override
  public String id() {
    return "highs";
  }

  @Override
  public String label() {
    return "HiGHS";
  }

  @Override
  public Outcome solve(Problem problem, Duration budget, int seed)
      throws IOException, InterruptedException {
    Loader.loadNativeLibraries();
    Path file = Files.createTempFile("myrmex-highs-", ".sol");
    Path log = Files.createTempFile("myrmex-highs-", ".log");
    ScaledTimes times = new ScaledTimes(problem, SCALED_BOUND);
    try {
      MPModelRequest request =
          MPModelRequest.newBuilder()
              .setModel(model(problem, times))
              .setSolverType(MPModelRequest.SolverType.HIGHS_MIXED_INTEGER_PROGRAMMING)
              .setSolverTimeLimitSeconds(budget.toNanos() / 1e9)
              .setEnableInternalSolverOutput(true)
              .setSolverSpecificParameters(options(seed, file, log))
              .build();
      HighsIncumbents incumbents = new HighsIncumbents(problem, file);
      double seconds = follow(request, incumbents);
      return incumbents.outcome(bound(Files.readString(log), times), seconds);
    } finally {
      Files.delete(file);
      Files.delete(log);
    }
  }

  /** The bound in the report that ends the log; 0 if the solver did not get as far as one. */
  private static double bound(String log, ScaledTimes times) {
    Matcher line = DUAL_BOUND.matcher(log);
    double bound = line.find() ? Double.parseDouble(line.group(1)) : 0;
    return times.areWhole()
        ? Math.max(0, Math.ceil(bound - INTEGER_TOLERANCE))
        : times.unscaled(bound);
  }

  private static String options(int seed, Path file, Path log) {
    return String.join(
        "\n",
        "mip_rel_gap=0",
        "log_file=" + log,
        "threads=" + Runtime.getRuntime().availableProcessors(),
        "random_seed=" + seed,
        "mip_improving_solution_save=true",
        "mip_improving_solution_report_sparse=true",
        "mip_improving_solution_file=" + file);
  }

  /** Returns the seconds that the solver took. */
  private static double follow(MPModelRequest request, HighsIncumbents incumbents)
      throws IOException, InterruptedException {
    FutureTask<MPSolutionResponse> solving =
        new FutureTask<>(() -> MPSolver.solveWithProto(request));
    Thread thread = new Thread(solving, "highs");
    long start = System.nanoTime();
    thread.start();
    boolean running;
    double seconds;
    do {
      thread.join(POLL_MILLIS);
      running = thread.isAlive();
      seconds = (System.nanoTime() - start) / 1e9;
      incumbents.readNew(seconds);
    } while (running);
    try {
      requireNoFault(solving.get());
    } catch (ExecutionException e) {
      throw new IllegalStateException("HiGHS failed", e);
    }
    return seconds;
  }

  /** A refused model or option must not pass for a search that found nothing. */
  private static void requireNoFault(MPSolutionResponse response) {
    switch (response.getStatus()) {
      case MPSOLVER_OPTIMAL, MPSOLVER_FEASIBLE, MPSOLVER_NOT_SOLVED, MPSOLVER_UNKNOWN_STATUS -> {}
      default ->
          throw new IllegalStateException(
              "HiGHS ended as " + response.getStatus() + ": " + response.getStatusStr());
    }
  }

  /**
   * Column {@code task * machines + machine} is 1 if the task runs there; the last is the makespan.
   */
  private static MPModelProto model(Problem problem, ScaledTimes times) {
    MPModelProto.Builder model = MPModelProto.newBuilder();
    List<MPConstraintProto.Builder> loads =
        Stream.generate(() -> MPConstraintProto.newBuilder().setUpperBound(0))
            .limit(problem.machines())
            .toList();
    for (int task = 0; task < problem.tasks(); task++) {
      MPConstraintProto.Builder once =
          MPConstraintProto.newBuilder().setLowerBound(1).setUpperBound(1);
      for (int machine = 0; machine < problem.machines(); machine++) {
        int column = model.getVariableCount();
        boolean allowed = times.allows(task, machine);
        model.addVariable(variable(column).setIsInteger(true).setUpperBound(allowed ? 1 : 0));
        if (allowed) {
          once.addVarIndex(column).addCoefficient(1);
          loads.get(machine).addVarIndex(column).addCoefficient(times.of(task, machine));
        }
      }
      model.addConstraint(once);
    }
    int makespan = model.getVariableCount();
    model.addVariable(variable(makespan).setIsInteger(times.areWhole()).setObjectiveCoefficient(1));
    loads.forEach(load -> model.addConstraint(load.addVarIndex(makespan).addCoefficient(-1)));
    return model.build();
  }

  private static MPVariableProto.Builder variable(int column) {
    return MPVariableProto.newBuilder().setName("x" + column).setLowerBound(0);
  }
}
