package myrmex.colony.packing;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import myrmex.colony.Budget;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.Termination;
import myrmex.core.task.TaskRunner;
import myrmex.core.task.ThreadRunner;
import myrmex.gpu.Device;
import myrmex.gpu.packing.Weights;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Places series on as few hosts as it can. Each setter returns this packer. */
public final class Packer {
  /** The algorithm. */
  public enum Method {
    COLONY,
    /** The colony's annealed exchanges alone, from the greedy placement and one host at a time. */
    LOCAL_SEARCH,
    /** First-fit decreasing. */
    GREEDY;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  private Budget budget = Budget.ofTime(Duration.ofSeconds(10));
  private Method method = Method.COLONY;
  private long seed = 1;
  private Device device = Device.AUTO;
  private int @Nullable [] clusterOf;
  private @Nullable Migration migration;
  private Checkpoints<PackState> checkpoints = Checkpoints.none();
  private TaskRunner tasks = ThreadRunner.onAllCores();

  /** Its steps count the exchanges that are weighed. */
  public Packer budget(Budget budget) {
    this.budget = budget;
    return this;
  }

  public Packer method(Method method) {
    this.method = method;
    return this;
  }

  public Packer seed(long seed) {
    this.seed = seed;
    return this;
  }

  public Packer device(Device device) {
    this.device = device;
    return this;
  }

  /** The cluster of each series' curve, from 0. Without them, all are one. */
  public Packer clusters(int[] clusterOf) {
    this.clusterOf = clusterOf.clone();
    return this;
  }

  public Packer from(Migration migration) {
    this.migration = migration;
    return this;
  }

  /**
   * Where the state goes after each round. A search of the same demands and settings resumes from
   * the newest.
   */
  public Packer checkpoints(Checkpoints<PackState> checkpoints) {
    this.checkpoints = checkpoints;
    return this;
  }

  /** What runs the islands. By default, threads of this process. */
  public Packer tasks(TaskRunner tasks) {
    this.tasks = tasks;
    return this;
  }

  /** Without a migration, the result never has more hosts than either greedy placement. */
  public Packing pack(Demands demands) throws IOException, InterruptedException {
    long started = System.nanoTime();
    QuantisedDemands quantised = QuantisedDemands.of(demands);
    Weights weights = quantised.weights();
    Demands peaks = demands.peaks();
    int[] order =
        QuantisedDemands.descendingOrder(
            peaks.values().stream()
                .mapToDouble(own -> StatUtils.max(MathArrays.ebeDivide(own, demands.capacity())))
                .toArray());
    int[] byPeaks = firstFit(QuantisedDemands.of(peaks), order);
    int[] byCurves = firstFit(quantised, order);
    Migration reordered =
        migration == null
            ? null
            : new Migration(quantised.toKernelOrder(migration.home()), migration.mostMoves());
    int[] first =
        reordered != null
            ? reordered.repaired(weights)
            : quantised.toKernelOrder(
                PackState.hostsOf(byPeaks) < PackState.hostsOf(byCurves) ? byPeaks : byCurves);
    PackProblem problem =
        new PackProblem(
            weights,
            clusterOf == null ? new int[demands.size()] : quantised.toKernelOrder(clusterOf),
            HostBound.of(demands),
            reordered,
            method != Method.COLONY,
            device);
    PackState greedy =
        new PackState(first, 0, 0, null, "cpu", 0, (System.nanoTime() - started) / 1e9);
    PackState state =
        method == Method.GREEDY
            ? greedy
            : new PackSearch(problem, greedy, budget, seed, tasks)
                .run(
                    new Termination(budget.rounds(), budget.isTimed() ? budget.time() : null),
                    checkpoints);
    int[] hostOf = quantised.toOriginalOrder(state.best());
    if (demands.overloadedSteps(hostOf) > 0
        || (migration != null && migration.movesTo(hostOf) > migration.mostMoves())) {
      throw new IllegalStateException(
          "the placement that was found overloads a host, or takes too many moves");
    }
    return new Packing(
        migration == null ? renumbered(hostOf) : hostOf,
        problem.lowerBound(),
        PackState.hostsOf(byPeaks),
        PackState.hostsOf(byCurves),
        state.device(),
        state.seconds());
  }

  private static int[] firstFit(QuantisedDemands quantised, int[] order) {
    int[] place = quantised.toOriginalOrder(IntStream.range(0, order.length).toArray());
    return quantised.toOriginalOrder(
        FirstFit.of(quantised.weights(), Arrays.stream(order).map(one -> place[one]).toArray()));
  }

  /** In the order of their first series. */
  private static int[] renumbered(int[] hostOf) {
    Map<Integer, Integer> numbers = new HashMap<>();
    Arrays.stream(hostOf).forEach(host -> numbers.putIfAbsent(host, numbers.size()));
    return Arrays.stream(hostOf).map(host -> Objects.requireNonNull(numbers.get(host))).toArray();
  }
}
