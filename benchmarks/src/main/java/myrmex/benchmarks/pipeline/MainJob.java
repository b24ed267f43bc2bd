package myrmex.benchmarks.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/**
 * From the Google trace to a schedule, as whole processes: {@code myrmex run} beside {@link
 * SqlPipeline}.
 */
public final class MainJob {
  private static final String HEAP = "2g";
  private static final int SECONDS = 10;

  /** A guess at what the five pipelines need beside the two searches. */
  private static final int OVERHEAD_SECONDS = 40;

  private MainJob() {}

  public static Duration expected(Bench bench) {
    return bench.budget(2 * SECONDS).plusSeconds(OVERHEAD_SECONDS).multipliedBy(bench.seeds());
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table = new Table("Pipeline", "Whole process", "Tasks", "Makespan", "Gap to the bound");
    for (String options :
        List.of("", " --algorithm min-min", " --exclusive", " --exclusive --algorithm min-min")) {
      List<Run> runs = new ArrayList<>();
      for (int seed = 1; seed <= bench.seeds(); seed++) {
        runs.add(run(bench, options, seed));
      }
      row(table, "`myrmex run" + options + "`", runs, "/stages/schedule");
    }
    List<Run> sql = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      sql.add(
          bench.peer(
              HEAP,
              SqlPipeline.class,
              bench.data("google-2011"),
              bench.home().resolve("conf/fleet.csv")));
    }
    row(table, "DuckDB, then Min-min with one task at a time", sql, "");
    return table.toString();
  }

  private static Run run(Bench bench, String options, int seed)
      throws IOException, InterruptedException {
    List<Object> args = new ArrayList<>(List.of(("run" + options).split(" ", -1)));
    args.addAll(List.of("--format", "google-2011", "--input", bench.data("google-2011")));
    if (!args.contains("--algorithm")) {
      args.addAll(List.of("--time", bench.timeOption(SECONDS), "--device", "cpu", "--seed", seed));
    }
    return bench.myrmex(HEAP, args.toArray());
  }

  private static void row(Table table, String name, List<Run> runs, String pointer) {
    List<JsonNode> schedules = runs.stream().map(run -> run.summary().at(pointer)).toList();
    table.row(
        name,
        Table.seconds(runs.stream().mapToDouble(Run::seconds).toArray()),
        Table.count(schedules.get(0).path("tasks").asInt()),
        Table.number(
                2,
                schedules.stream()
                    .mapToDouble(summary -> summary.path("makespan").asDouble() / 3600)
                    .toArray())
            + " h",
        Table.percent(
            schedules.stream().mapToDouble(summary -> summary.path("gap").asDouble()).toArray()));
  }
}
