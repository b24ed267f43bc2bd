package myrmex.benchmarks.schedule;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;
import myrmex.colony.Algorithm;

/** {@code myrmex schedule} as a whole process, on up to a million synthetic tasks. */
public final class MillionTasks {
  private static final int SECONDS = 60;
  private static final int TASKS_PER_GB = 250_000;

  /** A guess at what a process needs beside its search, to start, read and write. */
  private static final int OVERHEAD_SECONDS = 20;

  private static final String GAP = "gap";
  private static final String SEARCH_SECONDS = "search_seconds";
  private static final String PEAK_BYTES = "peak_bytes";

  /** The heap sets the number of tasks. */
  private record Setup(Algorithm algorithm, int heapGb, int seeds) {}

  private MillionTasks() {}

  private static List<Setup> setups(Bench bench) {
    return List.of(
        new Setup(Algorithm.COLONY, 4, bench.seeds()),
        new Setup(Algorithm.MIN_MIN, 4, 1),
        new Setup(Algorithm.LONGEST_FIRST, 4, 1),
        new Setup(Algorithm.COLONY, 2, 1),
        new Setup(Algorithm.COLONY, 1, 1));
  }

  public static Duration expected(Bench bench) {
    return bench.budget(
        setups(bench).stream()
            .mapToInt(
                setup ->
                    setup.seeds()
                        * (OVERHEAD_SECONDS + (setup.algorithm().searches() ? SECONDS : 0)))
            .sum());
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Algorithm",
            "Synthetic tasks",
            "Heap",
            "Runs",
            "Whole process",
            "Search",
            "Gap",
            "Peak resident memory");
    for (Setup setup : setups(bench)) {
      int tasks = bench.scaled(TASKS_PER_GB * setup.heapGb());
      double budget = setup.algorithm().searches() ? bench.budget(SECONDS).toNanos() / 1e9 : 0;
      List<Trial> trials = new ArrayList<>();
      for (int seed = 1; seed <= setup.seeds(); seed++) {
        Trial.Key key =
            new Trial.Key("bin/myrmex " + setup.algorithm(), "synthetic/" + tasks, seed, budget);
        trials.add(bench.results().get(key, () -> run(bench, setup, tasks, key)));
      }
      double[] peaks = figures(trials, PEAK_BYTES);
      table.row(
          "`" + setup.algorithm() + "`",
          Table.count(tasks),
          setup.heapGb() + " GB",
          trials.size(),
          Table.seconds(trials.stream().mapToDouble(Trial::seconds).toArray()),
          Table.seconds(figures(trials, SEARCH_SECONDS)),
          Table.percent(figures(trials, GAP)),
          peaks.length == 0 ? "not measured" : Table.gigabytes(peaks));
    }
    return table.toString();
  }

  private static double[] figures(List<Trial> trials, String name) {
    return trials.stream()
        .map(trial -> trial.figures().get(name))
        .filter(Objects::nonNull)
        .mapToDouble(Double::doubleValue)
        .toArray();
  }

  private static Trial run(Bench bench, Setup setup, int tasks, Trial.Key key)
      throws IOException, InterruptedException {
    Path fleet = bench.scratch("fleet.csv");
    Path list = bench.scratch("tasks-" + tasks + ".csv");
    if (!Files.exists(list)) {
      SyntheticBatch.writeFleet(fleet);
      SyntheticBatch.writeTasks(list, tasks);
    }
    List<Object> args =
        new ArrayList<>(List.of("schedule", "--tasks", list, "--fleet", fleet, "--exclusive"));
    if (setup.algorithm().searches()) {
      args.addAll(
          List.of(
              "--gap",
              "0.1%",
              "--time",
              bench.timeOption(SECONDS),
              "--device",
              "cpu",
              "--seed",
              key.seed()));
    } else {
      args.addAll(List.of("--algorithm", setup.algorithm()));
    }
    Bench.Run run = bench.myrmex(setup.heapGb() + "g", args.toArray());
    JsonNode summary = run.summary();
    if (summary.required("tasks").asInt() != tasks) {
      throw new IOException("myrmex scheduled " + summary.required("tasks") + " tasks of " + tasks);
    }
    Map<String, Double> figures = new TreeMap<>();
    figures.put(GAP, summary.required(GAP).asDouble());
    figures.put(SEARCH_SECONDS, summary.required(SEARCH_SECONDS).asDouble());
    if (run.peakBytes() > 0) {
      figures.put(PEAK_BYTES, (double) run.peakBytes());
    }
    System.err.printf(
        "  %s, %s, seed %d: %s, %s%n",
        key.method(),
        key.instance(),
        key.seed(),
        Table.percent(summary.required(GAP).asDouble()),
        Table.duration(run.seconds()));
    return new Trial(
        key, summary.required("makespan").asDouble(), run.seconds(), List.of(), figures);
  }
}
