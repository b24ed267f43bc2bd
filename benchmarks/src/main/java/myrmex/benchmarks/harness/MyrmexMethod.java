package myrmex.benchmarks.harness;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.Algorithm;
import myrmex.colony.Budget;
import myrmex.colony.Mechanism;
import myrmex.colony.Problem;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;
import myrmex.gpu.Device;

/** One of Myrmex's algorithms, called as a library on the CPU. */
public record MyrmexMethod(
    String id, Algorithm algorithm, Budgeting budgeting, UnaryOperator<Scheduler> settings)
    implements Method {
  /** Turns the time that a run is given into the scheduler's budget. */
  @FunctionalInterface
  public interface Budgeting {
    Budget of(Duration time) throws IOException, InterruptedException;
  }

  /** With the defaults of {@code bin/myrmex}. */
  public static MyrmexMethod of(Bench bench, Algorithm algorithm) {
    return new MyrmexMethod(
        algorithm.toString(), algorithm, bench.defaultBudgets()::of, UnaryOperator.identity());
  }

  public static MyrmexMethod colony(Bench bench) {
    return of(bench, Algorithm.COLONY);
  }

  public static List<MyrmexMethod> heuristics(Bench bench) {
    return Stream.of(
            Algorithm.ROUND_ROBIN,
            Algorithm.MCT,
            Algorithm.LONGEST_FIRST,
            Algorithm.MIN_MIN,
            Algorithm.MAX_MIN,
            Algorithm.SUFFERAGE)
        .map(algorithm -> of(bench, algorithm))
        .toList();
  }

  public MyrmexMethod without(Mechanism mechanism) {
    return with("without " + mechanism, scheduler -> scheduler.without(mechanism));
  }

  public MyrmexMethod withoutExactSearch() {
    return with("without exact search", Scheduler::withoutExactSearch);
  }

  private MyrmexMethod with(String name, UnaryOperator<Scheduler> setting) {
    return new MyrmexMethod(
        id + " " + name,
        algorithm,
        budgeting,
        scheduler -> setting.apply(settings.apply(scheduler)));
  }

  public MyrmexMethod onOneIsland() {
    return new MyrmexMethod(
        id + " islands=1",
        algorithm,
        time -> Budget.ofTime(time, 1, budgeting.of(time).rounds()),
        settings);
  }

  /** On one island and in one round, whatever time it is given. */
  public MyrmexMethod inSteps(long steps, int ants) {
    return new MyrmexMethod(
        id + " steps=" + steps + " ants=" + ants,
        algorithm,
        time -> Budget.ofSteps(steps, ants, 1, 1),
        settings);
  }

  @Override
  public boolean searches() {
    return algorithm.searches();
  }

  @Override
  public Outcome solve(Problem problem, Duration budget, int seed)
      throws IOException, InterruptedException {
    Scheduler scheduler = new Scheduler().algorithm(algorithm).device(Device.CPU).seed(seed);
    if (searches()) {
      scheduler.budget(budgeting.of(budget));
    }
    Solution solution = settings.apply(scheduler).solve(problem);
    int[] machineOf =
        IntStream.range(0, problem.tasks()).map(solution.schedule()::machineOf).toArray();
    // A heuristic has its schedule before the bound is worked out, and does not need that bound.
    double seconds = searches() ? solution.searchSeconds() : solution.history().get(0).seconds();
    return new Outcome(machineOf, solution.lowerBound(), seconds, solution.history());
  }
}
