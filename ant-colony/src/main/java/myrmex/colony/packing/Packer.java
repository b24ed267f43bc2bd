package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import myrmex.colony.Budget;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.core.BadInputException;
import myrmex.core.search.Checkpoints;
import myrmex.core.search.Termination;
import myrmex.core.task.TaskRunner;
import myrmex.core.task.ThreadRunner;
import myrmex.gpu.Device;
import org.apache.commons.math3.util.Precision;
import org.jspecify.annotations.Nullable;

/**
 * Places series on hosts that cost as little as it can, and then on as few. Each setter returns
 * this packer.
 */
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
  private @Nullable Estate estate;
  private Rules rules = Rules.NONE;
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

  /** Without it, there are as many hosts of the demands' capacity as are needed. */
  public Packer hosts(Estate estate) {
    this.estate = estate;
    return this;
  }

  public Packer rules(Rules rules) {
    this.rules = rules;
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

  /**
   * Without a migration, the result never costs more than a greedy placement that the estate has
   * the hosts for.
   *
   * @throws NoPlacementException if it finds none
   */
  public Packing pack(Demands demands) throws IOException, InterruptedException {
    long started = System.nanoTime();
    Estate hosts = estate == null ? Estate.identical(demands.capacity()) : estate;
    BundledDemands bundled = BundledDemands.of(demands, hosts, rules);
    Greedy start = greedyOf(demands, bundled, hosts);
    QuantisedDemands curves = start.curves;
    GreedyStart greedy = start.search;
    Relaxation relaxation = HostBound.of(bundled, hosts, rules);
    if (!relaxation.admits(relaxation.most())) {
      int[] partial = curves.toOriginalOrder(greedy.repaired(greedy.pinnedTo(), null).get(0));
      requireNoPinIsBroken(partial, demands);
      throw refusal(partial, demands);
    }
    double[] costs = hosts.types().stream().mapToDouble(HostType::cost).toArray();
    PackProblem problem =
        new PackProblem(
            curves.weights(),
            hosts,
            greedy.pinnedTo(),
            curves.toKernelOrder(clusterOf == null ? new int[demands.size()] : clusterOf),
            relaxation,
            relaxation.least(costs),
            migration == null ? null : Homes.of(migration, curves.members()),
            method != Method.COLONY,
            device);
    int[] first = first(problem, greedy, List.of(start.byCurves, start.byPeaks));
    requireNoPinIsBroken(curves.toOriginalOrder(first), demands);
    PackState state =
        new PackState(first, 0, 0, null, "cpu", 0, (System.nanoTime() - started) / 1e9);
    if (method != Method.GREEDY) {
      state =
          new PackSearch(problem, state, budget, seed, tasks)
              .run(
                  new Termination(budget.rounds(), budget.isTimed() ? budget.time() : null),
                  checkpoints);
    }
    int[] hostOf = checked(curves.toOriginalOrder(trimmed(problem, state.best())), demands, hosts);
    double cost = hosts.cost(hostOf);
    double bound = problem.leastCost().bound();
    return new Packing(
        hostOf,
        (int) relaxation.least(Arrays.stream(costs).map(unused -> 1).toArray()).bound(),
        cost,
        Precision.equalsWithRelativeTolerance(bound, cost, Demands.ROUNDING) ? cost : bound,
        PackState.hostsOf(start.byPeaks),
        PackState.hostsOf(start.byCurves),
        state.device(),
        state.seconds());
  }

  /** The hosts that first-fit decreasing needs, as a {@link Packing} has them. */
  public record Baselines(int byPeaks, int byCurves) {}

  /** Without a search, and even where the estate has too few hosts. */
  public Baselines baselines(Demands demands) {
    Estate hosts = estate == null ? Estate.identical(demands.capacity()) : estate;
    Greedy start = greedyOf(demands, BundledDemands.of(demands, hosts, rules), hosts);
    return new Baselines(PackState.hostsOf(start.byPeaks), PackState.hostsOf(start.byCurves));
  }

  /** Both placements are in the order of the {@code curves}. */
  private record Greedy(
      QuantisedDemands curves, GreedyStart search, int[] byCurves, int[] byPeaks) {}

  private Greedy greedyOf(Demands demands, BundledDemands bundled, Estate hosts) {
    QuantisedDemands curves = QuantisedDemands.of(bundled, rules);
    QuantisedDemands peaks =
        demands.times().length == 1
            ? curves
            : QuantisedDemands.of(BundledDemands.of(demands.peaks(), hosts, rules), rules);
    int[] firsts =
        Arrays.stream(QuantisedDemands.descendingOrder(bundled.peakShares()))
            .map(bundle -> bundled.bundles().members().get(bundle)[0])
            .toArray();
    GreedyStart greedy = greedy(curves, hosts, firsts);
    int[] byCurves = greedy.baseline();
    int[] byPeaks =
        demands.times().length == 1
            ? byCurves
            : curves.toKernelOrder(peaks.toOriginalOrder(greedy(peaks, hosts, firsts).baseline()));
    return new Greedy(curves, greedy, byCurves, byPeaks);
  }

  /** It places the bundles in the order of these series of theirs. */
  private GreedyStart greedy(QuantisedDemands demands, Estate hosts, int[] firsts) {
    return new GreedyStart(
        demands.weights(),
        hosts,
        demands.pins(rules),
        Arrays.stream(firsts).map(one -> demands.placeOf()[one]).toArray());
  }

  private static int[] first(PackProblem problem, GreedyStart greedy, List<int[]> baselines) {
    Homes homes = problem.homes();
    if (homes != null) {
      return trimmed(
          problem,
          Collections.min(
              greedy.repaired(GreedyStart.running(problem.pinnedTo(), homes), homes),
              problem.placementOrder()));
    }
    List<int[]> starts = new ArrayList<>();
    baselines.stream()
        .filter(baseline -> HostNumbers.areThere(baseline, problem.estate()))
        .min(problem.placementOrder())
        .ifPresent(baseline -> starts.addAll(greedy.repaired(baseline, null)));
    if (starts.isEmpty() || problem.estate().types().size() > 1) {
      starts.addAll(greedy.repaired(problem.pinnedTo(), null));
    }
    return Collections.min(starts, problem.placementOrder());
  }

  private static int[] trimmed(PackProblem problem, int[] hostOf) {
    Homes homes = problem.homes();
    return homes == null || PackProblem.unplaced(hostOf) > 0
        ? hostOf
        : MoveTrimmer.trimmed(problem, homes, hostOf);
  }

  /** First fit breaks a pin only where the pins alone conflict, which no search can mend. */
  private void requireNoPinIsBroken(int[] hostOf, Demands demands) {
    int[] unplaced =
        rules.of(Rules.Pin.class).stream()
            .filter(pin -> hostOf[pin.series()] != pin.host())
            .mapToInt(Rules.Pin::series)
            .distinct()
            .sorted()
            .toArray();
    if (unplaced.length > 0) {
      throw new NoPlacementException(unplaced, demands.series());
    }
  }

  private static NoPlacementException refusal(int[] hostOf, Demands demands) {
    return new NoPlacementException(
        IntStream.range(0, hostOf.length).filter(one -> hostOf[one] == Estate.NONE).toArray(),
        demands.series());
  }

  /** Gives the hosts their final numbers, and checks all without the search's arithmetic. */
  private int[] checked(int[] found, Demands demands, Estate hosts) {
    if (PackProblem.unplaced(found) > 0) {
      throw refusal(found, demands);
    }
    IntSet fixed = new IntOpenHashSet(migration == null ? new int[0] : migration.home());
    rules.of(Rules.Pin.class).forEach(pin -> fixed.add(pin.host()));
    int[] hostOf = HostNumbers.renumbered(found, hosts, fixed);
    if (migration != null && migration.movesTo(hostOf) > migration.mostMoves()) {
      throw new BadInputException(
          "the running placement overloads its hosts%s, and the repair that was found takes %d moves; raise --max-moves from %d."
              .formatted(
                  rules.all().isEmpty() ? "" : " or breaks a rule",
                  migration.movesTo(hostOf),
                  migration.mostMoves()));
    }
    if (demands.overloadedSteps(hostOf, hosts) > 0
        || !HostNumbers.areThere(hostOf, hosts)
        || rules.brokenBy(hostOf, hosts).findAny().isPresent()) {
      throw new IllegalStateException(
          "the placement that was found overloads a host, breaks a rule, or takes too many hosts");
    }
    return hostOf;
  }
}
