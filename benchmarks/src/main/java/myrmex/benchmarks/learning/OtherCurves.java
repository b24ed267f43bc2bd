package myrmex.benchmarks.learning;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/** forecast on curves that played no part in choosing its settings. */
public final class OtherCurves {
  /** A guess, for each seed. */
  private static final int SECONDS = 700;

  private OtherCurves() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(SECONDS, 1);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            Stream.concat(
                    Stream.of("Curves", "Design", "Points"),
                    JobCurves.METHODS.stream().map(method -> "`" + method + "`"))
                .toArray(String[]::new));
    Path tasks = JobCurves.ingest(bench, "series", bench.data("curves/google-2019-tasks.csv.gz"));
    Path nodes = JobCurves.ingest(bench, "pbs", bench.data("pbs/torque-month"));
    row(table, bench, "Google 2019 tasks, `cpu`", tasks, "full", 6);
    row(table, bench, "PBS nodes, `cpu_pct`", nodes, "classic", 4);
    row(table, bench, "PBS nodes, `cores`", nodes, "full", 4);
    return table.toString();
  }

  private static void row(
      Table table, Bench bench, String name, Path tables, String design, int decimals)
      throws IOException, InterruptedException {
    List<Run> runs = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      runs.add(JobCurves.forecast(bench, tables, seed, design));
    }
    JsonNode first = runs.get(0).summary();
    table.row(
        Stream.concat(
                Stream.of(name, "`" + design + "`", Table.count(first.path("points").asInt())),
                JobCurves.METHODS.stream()
                    .map(
                        method ->
                            first.path("mae").has(method)
                                ? Table.number(decimals, Run.figures(runs, "/mae/" + method))
                                : ""))
            .toArray());
  }
}
