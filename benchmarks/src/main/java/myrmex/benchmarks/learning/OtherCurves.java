package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/** forecast on curves that played no part in choosing its settings. */
public final class OtherCurves {
  private OtherCurves() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(400, 1);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        Forecasts.byMethod("Mean absolute error over 48 steps", "Coverage of the 90% interval");
    add(table, bench, "Google 2019 tasks, `cpu`", "series", "curves/google-2019-tasks.csv.gz", 6);
    add(table, bench, "Quanah servers, `cpu_pct`", "series", "telemetry/quanah-72h.csv.gz", 2);
    add(table, bench, "PBS nodes, `cores`", "pbs", "pbs/torque-month", 3);
    return table.toString();
  }

  private static void add(
      Table table, Bench bench, String name, String format, String file, int decimals)
      throws IOException, InterruptedException {
    Path tables = Forecasts.ingest(bench, format, bench.data(file));
    List<Run> runs = Forecasts.train(bench, tables, "--horizon", HoursAhead.HORIZON);
    Forecasts.addByMethod(
        table,
        runs,
        "/window_mae",
        decimals,
        name,
        Forecasts.percent(Run.figures(runs, "/coverage")));
  }
}
