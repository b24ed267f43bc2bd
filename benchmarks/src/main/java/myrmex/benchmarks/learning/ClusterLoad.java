package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/**
 * forecast on the running and waiting cores of job logs, a day ahead, in the last fifth of each.
 */
public final class ClusterLoad {
  private static final int DAY_STEPS = 288;

  private ClusterLoad() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(300, 1);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Log",
            "Metric and inputs",
            "`persistence`",
            "`seasonal_naive`",
            "`lstm`",
            "`default`",
            "Saved by `default`",
            "At the last step alone",
            "Coverage");
    add(table, bench, "KTH-SP2", "queues/KTH-SP2-1996.swf.gz");
    add(table, bench, "SDSC-BLUE", "queues/SDSC-BLUE-2000-4.2-cln.swf.gz");
    return table.toString();
  }

  private static void add(Table table, Bench bench, String name, String file)
      throws IOException, InterruptedException {
    Path tables = Forecasts.ingest(bench, "swf", bench.data(file));
    row(
        table,
        name,
        "`running_cores`",
        Forecasts.train(bench, tables, "--metric", "running_cores"));
    row(
        table,
        name,
        "The same, without `jobs`",
        Forecasts.train(
            bench, tables, "--metric", "running_cores", "--with", "waiting_cores,clock"));
    row(
        table,
        name,
        "`waiting_cores`",
        Forecasts.train(bench, tables, "--metric", "waiting_cores"));
  }

  private static void row(Table table, String log, String name, List<Run> runs) {
    Function<String, String> error =
        method -> Table.number(1, Run.figures(runs, "/window_mae/" + method));
    table.row(
        log,
        name,
        error.apply("persistence"),
        error.apply("seasonal_naive"),
        error.apply("lstm"),
        error.apply("default"),
        savedAt(runs, "/window_mae"),
        savedAt(runs, "/horizons/" + (DAY_STEPS - 1) + "/mae"),
        Forecasts.percent(Run.figures(runs, "/coverage")));
  }

  /** Against the better of the two naive forecasts. */
  private static String savedAt(List<Run> runs, String errors) {
    boolean seasonal =
        Forecasts.saved(runs, errors + "/seasonal_naive", errors + "/persistence")[0] > 0;
    return Forecasts.percent(
        Forecasts.saved(
            runs, errors + "/default", errors + (seasonal ? "/seasonal_naive" : "/persistence")));
  }
}
