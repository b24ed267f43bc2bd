package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/** cluster, forecast and predict on Google's job curves, as whole processes. */
public final class JobCurves {
  private static final int TIMES_AS_MANY = 10;

  private JobCurves() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(330, 1);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Path tables = Forecasts.ingest(bench, "series", bench.data(RealCurves.FILE));
    List<Run> clusters = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      clusters.add(
          bench.myrmex(Forecasts.HEAP, "cluster", "--input", tables, "--k", 8, "--seed", seed));
    }
    List<Run> models = Forecasts.train(bench, tables);
    Path copies = Forecasts.ingest(bench, "series", RealCurves.writeCopies(bench, TIMES_AS_MANY));

    Table errors = Forecasts.byMethod("Error", "Points");
    Forecasts.addByMethod(
        errors,
        models,
        "/mae",
        4,
        "Mean absolute, one step ahead",
        Forecasts.count(models, "/points"));
    Forecasts.addByMethod(
        errors,
        models,
        "/mase",
        3,
        "MASE, 1 to 12 steps ahead",
        Forecasts.count(models, "/mase_points"));
    Table costs = Forecasts.costs();
    Forecasts.addCost(
        costs,
        "`cluster --k 8`, to an inertia of " + Table.number(0, Run.figures(clusters, "/inertia")),
        clusters);
    Forecasts.addCost(costs, "`forecast`", models);
    Forecasts.addCost(
        costs,
        "`forecast --from`",
        Forecasts.train(bench, tables, "--from", models.get(0).folder()));
    Forecasts.addCost(
        costs, "`forecast` on ten copies of each curve", Forecasts.train(bench, copies));
    Forecasts.addCost(
        costs, "`predict --horizon 24`", Forecasts.predict(bench, models, tables, 24));
    return String.join(
        "\n",
        errors.toString(),
        Forecasts.horizons(models, 1, 6, 12).toString(),
        costs.toString(),
        PlannedLoad.measure(bench, tables, models));
  }
}
