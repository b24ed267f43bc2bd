package myrmex.colony.packing;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import myrmex.colony.Budget;
import myrmex.gpu.Device;
import myrmex.gpu.packing.PackGeneration;
import myrmex.gpu.packing.Weights;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.jspecify.annotations.Nullable;

/** Places series on as few hosts as it can. Each setter returns this packer. */
public final class Packer {
  /** How far to go. */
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

  /** Hears of the state after each round. */
  @FunctionalInterface
  public interface Listener {
    void afterRound(PackState state) throws IOException;
  }

  private Budget budget = Budget.ofTime(Duration.ofSeconds(10));
  private Method method = Method.COLONY;
  private long seed = 1;
  private Device device = Device.AUTO;
  private int @Nullable [] clusterOf;
  private @Nullable Migration migration;
  private @Nullable PackState resumed;
  private Listener listener = state -> {};
  private PackIslands islands = Packer::inTurn;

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

  /** Goes on from what a listener heard, for the same demands and settings. */
  public Packer resume(PackState state) {
    resumed = state;
    return this;
  }

  public Packer listener(Listener listener) {
    this.listener = listener;
    return this;
  }

  /** Without this they run in this process, one after another and each on all cores. */
  public Packer islands(PackIslands islands) {
    this.islands = islands;
    return this;
  }

  /** Without a migration, the result never has more hosts than either greedy placement. */
  public Packing pack(Demands demands) throws IOException, InterruptedException {
    long started = System.nanoTime();
    QuantisedDemands quantised = QuantisedDemands.of(demands);
    Weights weights = quantised.weights();
    Demands peaks = demands.peaks();
    int[] order =
        QuantisedDemands.falling(
            peaks.values().stream()
                .mapToDouble(own -> StatUtils.max(MathArrays.ebeDivide(own, demands.capacity())))
                .toArray());
    int[] byPeaks = firstFit(QuantisedDemands.of(peaks), order);
    int[] byCurves = firstFit(quantised, order);
    Migration inward =
        migration == null
            ? null
            : new Migration(quantised.inward(migration.home()), migration.mostMoves());
    int[] first =
        inward != null
            ? inward.repaired(weights)
            : quantised.inward(
                PackState.hostsOf(byPeaks) < PackState.hostsOf(byCurves) ? byPeaks : byCurves);
    PackProblem terrain =
        new PackProblem(
            weights,
            clusterOf == null ? new int[demands.size()] : quantised.inward(clusterOf),
            HostBound.of(demands),
            inward,
            method != Method.COLONY,
            seed,
            device);
    PackState state =
        search(
            terrain,
            resumed != null
                ? resumed
                : new PackState(first, 0, 0, null, "cpu", 0, (System.nanoTime() - started) / 1e9));
    int[] hostOf = quantised.outward(state.best());
    if (demands.overloadedSteps(hostOf) > 0
        || (migration != null && migration.movesTo(hostOf) > migration.mostMoves())) {
      throw new IllegalStateException(
          "the placement that was found overloads a host, or takes too many moves");
    }
    return new Packing(
        migration == null ? renumbered(hostOf) : hostOf,
        terrain.lowerBound(),
        PackState.hostsOf(byPeaks),
        PackState.hostsOf(byCurves),
        state.device(),
        state.seconds());
  }

  private static int[] firstFit(QuantisedDemands quantised, int[] order) {
    int[] place = quantised.outward(IntStream.range(0, order.length).toArray());
    return quantised.outward(
        FirstFit.firstFit(
            quantised.weights(), Arrays.stream(order).map(one -> place[one]).toArray()));
  }

  private PackState search(PackProblem terrain, PackState from)
      throws IOException, InterruptedException {
    PackState state = from;
    while (method != Method.GREEDY
        && state.rounds() < budget.rounds()
        && (state.attempt() != null
            || new AttemptPlanner(terrain)
                .after(state.best(), state.failedAt(), state.failures())
                .isPresent())) {
      long nanos =
          (long)
              ((budget.time().toNanos() - 1e9 * state.seconds())
                  / (budget.rounds() - state.rounds()));
      if (budget.isTimed() && nanos <= 0) {
        break;
      }
      long steps = (budget.steps() + PackGeneration.WIDTH - 1) / PackGeneration.WIDTH;
      List<PackState> home =
          islands.run(
              terrain,
              state,
              new PackRound(
                  state.rounds(),
                  budget.rounds(),
                  budget.islands(),
                  budget.isTimed() ? nanos : 0,
                  steps,
                  budget.ants()));
      state =
          PackState.bestOf(home)
              .afterRound(home.stream().mapToDouble(PackState::seconds).max().orElseThrow());
      listener.afterRound(state);
    }
    return state;
  }

  private static List<PackState> inTurn(PackProblem terrain, PackState state, PackRound round)
      throws InterruptedException {
    PackRound share =
        new PackRound(
            round.number(),
            round.rounds(),
            round.islands(),
            round.nanos() / round.islands(),
            round.steps(),
            round.ants());
    List<PackState> states = new ArrayList<>();
    long started = System.nanoTime();
    while (states.size() < round.islands()) {
      states.add(
          PackIsland.search(
                  terrain, state, share, states.size(), Runtime.getRuntime().availableProcessors())
              .at(state.seconds() + (System.nanoTime() - started) / 1e9));
    }
    return states;
  }

  /** In the order of their first series. */
  private static int[] renumbered(int[] hostOf) {
    Map<Integer, Integer> numbers = new HashMap<>();
    Arrays.stream(hostOf).forEach(host -> numbers.putIfAbsent(host, numbers.size()));
    return Arrays.stream(hostOf).map(host -> Objects.requireNonNull(numbers.get(host))).toArray();
  }
}
