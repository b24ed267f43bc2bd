package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.Algorithm;
import myrmex.colony.Budget;
import myrmex.colony.Mechanism;
import myrmex.colony.Problem;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;
import myrmex.gpu.Device;
import org.jspecify.annotations.Nullable;

/** One of Myrmex's algorithms, called as a library on the CPU. */
record MyrmexMethod(Algorithm algorithm, int islands, @Nullable Mechanism off) implements Method {
  /** These two are what {@code bin/myrmex} chooses on two cores for ten seconds or more. */
  private static final int ISLANDS = 2;

  private static final int ROUNDS = 4;

  static final MyrmexMethod COLONY = of(Algorithm.COLONY);
  static final MyrmexMethod ACS = of(Algorithm.ACS);
  static final List<MyrmexMethod> HEURISTICS =
      Stream.of(
              Algorithm.ROUND_ROBIN,
              Algorithm.MCT,
              Algorithm.LONGEST_FIRST,
              Algorithm.MIN_MIN,
              Algorithm.MAX_MIN,
              Algorithm.SUFFERAGE)
          .map(MyrmexMethod::of)
          .toList();

  static MyrmexMethod of(Algorithm algorithm) {
    return new MyrmexMethod(algorithm, ISLANDS, null);
  }

  MyrmexMethod without(Mechanism mechanism) {
    return new MyrmexMethod(algorithm, islands, mechanism);
  }

  MyrmexMethod onIslands(int count) {
    return new MyrmexMethod(algorithm, count, off);
  }

  @Override
  public String id() {
    return algorithm
        + (off == null ? "" : " without " + off)
        + (islands == ISLANDS ? "" : " islands=" + islands);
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
      scheduler.budget(Budget.ofTime(budget, islands, ROUNDS));
    }
    if (off != null) {
      scheduler.without(off);
    }
    Solution solution = scheduler.solve(problem);
    int[] machineOf =
        IntStream.range(0, problem.tasks()).map(solution.schedule()::machineOf).toArray();
    // A heuristic has its schedule before the bound is worked out, and does not need that bound.
    double seconds = searches() ? solution.searchSeconds() : solution.history().get(0).seconds();
    return new Outcome(machineOf, seconds, solution.history());
  }
}
