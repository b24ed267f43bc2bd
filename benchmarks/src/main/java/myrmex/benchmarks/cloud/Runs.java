package myrmex.benchmarks.cloud;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;

/**
 * The runs on one case. Their figures are those of the checked schedule, not what a method says.
 */
final class Runs {
  static final String COST = "cost";
  static final String MEAN_WAIT = "mean_wait_s";
  static final String VMS_USED = "vms_used";
  static final String PEAK_BYTES = "peak_bytes";
  static final String SEARCH_SECONDS = "search_seconds";

  /** What a process needs beside its search, on a small case. */
  static final double START_SECONDS = 1.5;

  private static final String HEAP = "2g";

  private final Bench bench;
  private final Case instance;
  private final Map<String, Placement> placementOf = new HashMap<>();

  Runs(Bench bench, Case instance) {
    this.bench = bench;
    this.instance = instance;
  }

  /** {@code schedule} with this time and these options, once for each seed. */
  List<Trial> search(int seconds, String... options) throws IOException, InterruptedException {
    List<Trial> trials = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      Trial.Key key = key(String.join(" ", options), seed, seconds);
      List<Object> args = new ArrayList<>(List.of((Object[]) options));
      args.addAll(List.of("--time", bench.timeOption(seconds), "--device", "cpu", "--seed", seed));
      trials.add(bench.results().get(key, () -> command(key, args)));
    }
    return trials;
  }

  Trial heuristic(String algorithm, String... options) throws IOException, InterruptedException {
    Trial.Key key = key(algorithm + " " + String.join(" ", options), 1, 0);
    List<Object> args = new ArrayList<>(List.of("--algorithm", algorithm));
    args.addAll(Arrays.asList(options));
    return bench.results().get(key, () -> command(key, args));
  }

  /**
   * CP-SAT from this heuristic's schedule, for each of the peers' seeds; none if it is too large.
   */
  List<Trial> cpSat(int seconds, String heuristic) throws IOException, InterruptedException {
    List<Trial> trials = new ArrayList<>();
    if (CpSatSchedule.intervals(instance) > CpSatSchedule.MOST_INTERVALS) {
      return trials;
    }
    for (int seed = 1; seed <= bench.peerSeeds(); seed++) {
      Trial.Key key = new Trial.Key("cp-sat", instance.name(), seed, budget(seconds));
      trials.add(
          bench
              .results()
              .get(
                  key,
                  () -> {
                    CpSatSchedule.Answer answer =
                        CpSatSchedule.solve(
                            instance, hint(heuristic), bench.budget(seconds), key.seed());
                    return trial(
                        key,
                        answer.placement(),
                        answer.seconds(),
                        Map.of(Trial.BOUND, answer.bound()));
                  }));
    }
    return trials;
  }

  /** A run that was reused has left no schedule, and is made again. */
  private Placement hint(String heuristic) throws IOException, InterruptedException {
    Trial.Key key = key(heuristic, 1, 0);
    if (!placementOf.containsKey(key.method())) {
      command(key, List.of("--algorithm", heuristic));
    }
    return Objects.requireNonNull(placementOf.get(key.method()));
  }

  private Trial.Key key(String options, int seed, int seconds) {
    return new Trial.Key(("schedule " + options).strip(), instance.name(), seed, budget(seconds));
  }

  private double budget(int seconds) {
    return seconds == 0 ? 0 : bench.budget(seconds).toNanos() / 1e9;
  }

  private Trial command(Trial.Key key, List<Object> options)
      throws IOException, InterruptedException {
    Bench.Run run =
        bench.myrmex(
            HEAP,
            Stream.of(List.<Object>of("schedule"), instance.input(), options)
                .flatMap(List::stream)
                .toArray());
    Placement placement = Placement.read(instance, run.folder().resolve("assignment.csv"));
    if (key.budgetSeconds() == 0) {
      placementOf.put(key.method(), placement);
    }
    JsonNode summary = run.summary();
    requireSame(summary, "makespan", placement.makespan());
    String bound = "lower_bound";
    if (options.contains("--billing")) {
      requireSame(summary, COST, placement.hourlyCost());
      bound = options.contains("--deadline") ? "cost_lower_bound" : bound;
    }
    if (options.contains("--arrivals")) {
      requireSame(summary, MEAN_WAIT, placement.meanWait());
      bound = "mean_wait_lower_bound_s";
    }
    return trial(
        key,
        placement,
        run.seconds(),
        Map.of(
            Trial.BOUND,
            summary.required(bound).asDouble(),
            SEARCH_SECONDS,
            summary.required(SEARCH_SECONDS).asDouble(),
            PEAK_BYTES,
            (double) run.peakBytes()));
  }

  private void requireSame(JsonNode summary, String key, double checked) {
    double reported = summary.required(key).asDouble();
    if (Math.abs(reported - checked) > Trial.ROUNDING * checked) {
      throw new IllegalStateException(
          "%s: Myrmex reports a %s of %s, and its schedule has %s"
              .formatted(instance.name(), key, reported, checked));
    }
  }

  private static Trial trial(
      Trial.Key key, Placement placement, double seconds, Map<String, Double> more) {
    Map<String, Double> figures = new TreeMap<>(more);
    figures.put(COST, placement.hourlyCost());
    figures.put(MEAN_WAIT, placement.meanWait());
    figures.put(VMS_USED, (double) placement.vmsUsed());
    System.err.printf(
        "  %s, %s, seed %d: makespan %s, after %s%n",
        key.instance(),
        key.method(),
        key.seed(),
        Table.seconds(placement.makespan()),
        Table.duration(seconds));
    return new Trial(key, placement.makespan(), seconds, List.of(), figures);
  }

  static ToDoubleFunction<Trial> figure(String name) {
    return trial -> trial.figures().getOrDefault(name, Double.NaN);
  }

  static double[] each(List<Trial> trials, ToDoubleFunction<Trial> figure) {
    return trials.stream().mapToDouble(figure).toArray();
  }

  /** The highest bound that Myrmex proved in these runs. It fails if any schedule lies under it. */
  static double bound(List<Trial> myrmex, List<Trial> peers, ToDoubleFunction<Trial> objective) {
    double bound = myrmex.stream().mapToDouble(Trial::bound).max().orElseThrow();
    for (Trial trial : Stream.concat(myrmex.stream(), peers.stream()).toList()) {
      if (objective.applyAsDouble(trial) < bound * (1 - Trial.ROUNDING)) {
        throw new IllegalStateException(trial.key() + " lies under Myrmex's bound of " + bound);
      }
    }
    return bound;
  }

  /** Each run's gap to a bound, as a table's cell. */
  static String gap(List<Trial> trials, ToDoubleFunction<Trial> objective, double bound) {
    return Table.percent(
        each(trials, trial -> Math.max(0, objective.applyAsDouble(trial) / bound - 1)));
  }
}
