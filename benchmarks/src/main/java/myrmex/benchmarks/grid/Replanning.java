package myrmex.benchmarks.grid;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.grid.replanning.DagPolicy;
import myrmex.grid.study.Estimate;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.math3.util.MathArrays;

/** Every policy of {@code grid dag} on the sample workflows of 100 tasks or more. */
public final class Replanning {
  private static final int SEEDS = 30;
  private static final int FEWEST_TASKS = 100;

  /** The resources' changes: a row of a scenario, and the options that go with it. */
  private record Level(String name, String row, List<Object> options) {}

  private static final List<String> COUNTS =
      List.of("reschedules", "useless_reschedules", "tasks_moved", "planning_s");

  private Replanning() {}

  public static String measure(Bench bench) throws IOException, InterruptedException {
    StringBuilder text = new StringBuilder();
    Table each =
        new Table(
            "`gderm` to `on-change`: makespan; reschedules",
            "Tasks",
            "Calm",
            "Default",
            "Volatile",
            "Traced");
    Map<Path, List<Object>> byWorkflow = largeWorkflows(bench);
    Path machines =
        bench
            .myrmex(
                "2g",
                "ingest",
                "--format",
                "google-2011",
                "--input",
                bench.data("google-2011/machine_events"))
            .folder();
    for (Level level :
        List.of(
            new Level("Calm", "changes_per_run,1", List.of()),
            new Level("Default", "changes_per_run,4", List.of()),
            new Level("Volatile", "changes_per_run,16", List.of()),
            new Level(
                "Traced",
                "trace_speed,10",
                List.of("--trace", GridDefaults.curves(bench), "--trace", machines)))) {
      Path scenario =
          Files.writeString(bench.scratch("scenario.csv"), "setting,value\n" + level.row);
      Object[] options =
          ArrayUtils.addAll(
              level.options.toArray(), "--scenario", scenario, "--seeds", bench.scaled(SEEDS));
      List<StudyRows> workflows = new ArrayList<>();
      for (Map.Entry<Path, List<Object>> workflow : byWorkflow.entrySet()) {
        StudyRows runs = StudyRows.of(dag(bench, workflow.getKey(), options), "repetitions.csv");
        workflows.add(runs);
        workflow
            .getValue()
            .add(
                String.format(
                    Locale.ROOT,
                    "%.3f; %.2f",
                    Table.mean(makespans(runs, "gderm", "on-change")),
                    Table.mean(figure(runs, "gderm", "reschedules"))
                        / Table.mean(figure(runs, "on-change", "reschedules"))));
      }
      text.append(tableOf(level.name + ": `" + level.row + "`", workflows)).append('\n');
    }
    byWorkflow.values().forEach(row -> each.row(row.toArray()));
    return text.append(each).toString();
  }

  /** Each with the first cells of its row. Every sample is run once, to count its tasks. */
  private static Map<Path, List<Object>> largeWorkflows(Bench bench)
      throws IOException, InterruptedException {
    Map<Path, List<Object>> large = new LinkedHashMap<>();
    try (Stream<Path> files = Files.walk(bench.data("dags"))) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        int tasks =
            dag(bench, file, "--policy", "heft", "--seeds", 1).summary().required("tasks").asInt();
        if (tasks >= FEWEST_TASKS) {
          large.put(
              file,
              new ArrayList<>(
                  List.of(
                      file.getFileName().toString().replaceFirst("\\..*", ""),
                      Table.count(tasks))));
        }
      }
    }
    return large;
  }

  private static Bench.Run dag(Bench bench, Path workflow, Object... options)
      throws IOException, InterruptedException {
    return bench.myrmex(
        "1g",
        Stream.concat(
                Stream.of("grid", "dag", "--workflow", workflow, "--negative-as-zero"),
                Stream.of(options))
            .toArray());
  }

  private static Table tableOf(String title, List<StudyRows> workflows) {
    Table table =
        new Table(
            title,
            "Makespan to `heft`",
            "To `on-change`",
            "Reschedules",
            "Useless",
            "Tasks moved",
            "Planning, s");
    for (DagPolicy each : DagPolicy.values()) {
      String policy = each.toString();
      List<Object> row = new ArrayList<>(List.of("`" + policy + "`"));
      Stream.of("heft", "on-change")
          .forEach(
              other ->
                  row.add(
                      Table.estimate(
                          overSeeds(workflows, runs -> makespans(runs, policy, other)))));
      COUNTS.forEach(
          count ->
              row.add(
                  Table.estimate(
                      new Estimate(
                          overSeeds(workflows, runs -> figure(runs, policy, count)).mean(), 0))));
      table.row(row.toArray());
    }
    return table;
  }

  /** The workflows of one seed share their resources, so a seed is one sample. */
  private static Estimate overSeeds(
      List<StudyRows> workflows, Function<StudyRows, double[]> bySeed) {
    List<double[]> all = workflows.stream().map(bySeed).toList();
    return Estimate.of(
        IntStream.range(0, all.get(0).length)
            .mapToDouble(
                seed -> all.stream().mapToDouble(values -> values[seed]).average().orElseThrow())
            .toArray());
  }

  private static double[] makespans(StudyRows runs, String policy, String against) {
    return MathArrays.ebeDivide(
        figure(runs, policy, "makespan"), figure(runs, against, "makespan"));
  }

  private static double[] figure(StudyRows runs, String policy, String figure) {
    return runs.where("policy", policy::equals).numbers(figure);
  }
}
