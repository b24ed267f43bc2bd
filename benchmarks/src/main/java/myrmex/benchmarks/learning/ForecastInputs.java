package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/**
 * What each input and each way of clustering is worth. No test part of another benchmark is read.
 */
public final class ForecastInputs {
  private static final List<String> ON_JOBS =
      List.of(
          "",
          "--with memory_pct,clock",
          "--with none",
          "--cluster-by shape",
          "--design classic --with memory_pct");
  private static final List<String> ON_VMS = List.of("", "--with clock,peers --cluster-by shape");

  private ForecastInputs() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(600, 1);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Curves",
            "Options",
            "MASE of `lstm_shared`",
            "At the first step",
            "Gain of the clusters' own networks");
    Path jobs = Forecasts.ingest(bench, "series", bench.data(RealCurves.FILE));
    for (String options : ON_JOBS) {
      add(table, bench, "Google", jobs, options, "--until 68700 --holdout 0.12");
    }
    Path vms = Forecasts.ingest(bench, "series", bench.data(HoursAhead.FILE));
    String earlier =
        "--horizon %s --until %s --test-from %s"
            .formatted(
                HoursAhead.HORIZON,
                HoursAhead.TEST_FROM - 1,
                HoursAhead.TEST_FROM - 5 * HoursAhead.DAY);
    for (String options : ON_VMS) {
      add(table, bench, "Bitbrains", vms, options, earlier);
    }
    return table.toString();
  }

  private static void add(
      Table table, Bench bench, String name, Path tables, String options, String test)
      throws IOException, InterruptedException {
    List<Run> runs = Forecasts.train(bench, tables, (Object[]) (test + " " + options).split(" "));
    table.row(
        name,
        options.isEmpty() ? "The defaults" : "`" + options + "`",
        Table.number(3, Run.figures(runs, "/mase/lstm_shared")),
        Table.number(3, Run.figures(runs, "/horizons/0/mase/lstm_shared")),
        Forecasts.percent(Forecasts.saved(runs, "/mase/lstm", "/mase/lstm_shared")));
  }
}
