package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/** cluster, forecast and predict on Google's job curves, as whole processes. */
public final class JobCurves {
  static final String HEAP = "1g";
  static final int EPOCHS = 30;
  static final List<String> METHODS =
      List.of("persistence", "online_blend", "ridge", "gradient_boosting", "lstm_shared", "lstm");
  private static final int TIMES_AS_MANY = 10;
  private static final List<Integer> HORIZONS = List.of(1, 3, 6, 12, 24);

  /** A guess, for each seed. */
  private static final int SECONDS = 360;

  private JobCurves() {}

  public static Duration expected(Bench bench) {
    return bench.budget(SECONDS).multipliedBy(bench.seeds() + 2L);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Path tables = ingest(bench, "series", bench.data(RealCurves.FILE));
    List<Run> clusters = new ArrayList<>();
    List<Run> models = new ArrayList<>();
    List<Run> predictions = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      clusters.add(bench.myrmex(HEAP, "cluster", "--input", tables, "--k", 8, "--seed", seed));
      Run model = forecast(bench, tables, seed, "full");
      models.add(model);
      predictions.add(
          bench.myrmex(
              HEAP,
              "predict",
              "--model",
              model.folder(),
              "--input",
              tables,
              "--horizon",
              Collections.max(HORIZONS)));
    }
    Run large =
        forecast(
            bench,
            ingest(bench, "series", RealCurves.writeCopies(bench, TIMES_AS_MANY)),
            1,
            "full");

    Table errors =
        new Table(
            "Method",
            "Mean absolute error of `cpu_pct`, one step ahead, on "
                + Table.count(models.get(0).summary().path("points").asInt())
                + " points");
    METHODS.forEach(
        method ->
            errors.row("`" + method + "`", Table.number(4, Run.figures(models, "/mae/" + method))));
    Table costs = new Table("Command", "Curves", "Runs", "Whole process", "Peak resident memory");
    cost(
        costs,
        "`cluster --k 8`, to an inertia of " + Table.number(0, Run.figures(clusters, "/inertia")),
        clusters);
    cost(costs, "`forecast`", models);
    cost(costs, "`forecast` on ten copies of each curve", List.of(large));
    cost(costs, "`predict --horizon 24`", predictions);
    return String.join(
        "\n",
        errors.toString(),
        costs.toString(),
        horizons(predictions),
        PlannedLoad.measure(bench, tables, models));
  }

  static Path ingest(Bench bench, String format, Path input)
      throws IOException, InterruptedException {
    return bench.myrmex(HEAP, "ingest", "--format", format, "--input", input).folder();
  }

  static Run forecast(Bench bench, Path tables, int seed, String design)
      throws IOException, InterruptedException {
    return bench.myrmex(
        HEAP,
        "forecast",
        "--input",
        tables,
        "--design",
        design,
        "--epochs",
        bench.scaled(EPOCHS),
        "--seed",
        seed);
  }

  private static void cost(Table table, String name, List<Run> runs) {
    table.row(
        name,
        Table.count(runs.get(0).summary().path("curves").asInt()),
        runs.size(),
        Table.seconds(runs.stream().mapToDouble(Run::seconds).toArray()),
        Table.gigabytes(runs.stream().mapToDouble(Run::peakBytes).toArray()));
  }

  private static String horizons(List<Run> predictions) {
    Table table =
        new Table(
            "Steps ahead",
            "Points",
            "Error of `lstm`",
            "Error of persistence",
            "Coverage of the 90% interval");
    for (int horizon : HORIZONS) {
      Function<String, double[]> column =
          key -> Run.figures(predictions, "/horizons/" + (horizon - 1) + "/" + key);
      table.row(
          horizon,
          Table.count((int) column.apply("points")[0]),
          Table.number(3, column.apply("mae")),
          Table.number(3, column.apply("persistence_mae")[0]),
          Table.number(
                  1, Arrays.stream(column.apply("coverage")).map(share -> 100 * share).toArray())
              + "%");
    }
    return table.toString();
  }
}
