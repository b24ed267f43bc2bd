package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/** forecast on the Bitbrains VMs: GIFT-Eval's windows of four hours, and then a day and a week. */
public final class HoursAhead {
  static final String FILE = "vms/bitbrains-2013-07.csv.gz";
  static final long TEST_FROM = 1_374_962_400;
  static final long DAY = 86_400;
  static final int HORIZON = 48;

  private HoursAhead() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(450, 1);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Path tables = Forecasts.ingest(bench, "series", bench.data(FILE));
    Path hourly = Forecasts.ingest(bench, "series", bench.data(FILE), "--step", "1h");
    List<Run> models =
        Forecasts.train(bench, tables, "--horizon", HORIZON, "--test-from", TEST_FROM);
    List<Run> nextDay =
        Forecasts.train(
            bench, tables, "--from", models.get(0).folder(), "--test-from", TEST_FROM + DAY);

    Table errors = Forecasts.byMethod("MASE", "Points");
    add(errors, "48 steps of 5 min", models);
    add(errors, "The last two days, `--from` that model", nextDay);
    add(
        errors,
        "24 steps of 1 h",
        Forecasts.train(bench, hourly, "--horizon", 24, "--test-from", TEST_FROM));
    add(
        errors,
        "168 steps of 1 h, the last week",
        Forecasts.train(bench, hourly, "--horizon", 168, "--test-from", TEST_FROM - 4 * DAY));
    Table costs = Forecasts.costs();
    Forecasts.addCost(costs, "`forecast`", models);
    Forecasts.addCost(costs, "`forecast --from`", nextDay);
    Forecasts.addCost(
        costs, "`predict --horizon 48`", Forecasts.predict(bench, models, tables, HORIZON));
    return String.join(
        "\n",
        errors.toString(),
        Forecasts.horizons(models, 1, 12, HORIZON).toString(),
        clusters(models.get(0)).toString(),
        costs.toString());
  }

  private static void add(Table table, String name, List<Run> runs) {
    Forecasts.addByMethod(table, runs, "/mase", 3, name, Forecasts.count(runs, "/mase_points"));
  }

  private static Table clusters(Run model) {
    Table table =
        new Table(
            "Cluster, with seed 1",
            "Curves",
            "MASE of `lstm`",
            "Gain over `lstm_shared`",
            "Coverage");
    model
        .summary()
        .path("clusters")
        .forEach(
            cluster ->
                table.row(
                    cluster.path("behaviour").asText(),
                    cluster.path("curves").asInt(),
                    Table.number(3, cluster.at("/mase/lstm").asDouble()),
                    Forecasts.percent(cluster.path("gain").asDouble()),
                    Forecasts.percent(cluster.path("coverage").asDouble())));
    return table;
  }
}
