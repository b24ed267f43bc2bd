package myrmex.benchmarks.learning;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Bench.Run;
import myrmex.benchmarks.harness.Table;

/** What the benchmarks of forecast share: its runs as whole processes, and their tables. */
final class Forecasts {
  static final String HEAP = "2g";

  /** Those that forecast every horizon. */
  static final List<String> METHODS =
      List.of(
          "persistence",
          "seasonal_naive",
          "simple_median",
          "ridge",
          "gradient_boosting",
          "lstm_shared",
          "lstm",
          "default");

  private static final int EPOCHS = 10;

  private Forecasts() {}

  static Path ingest(Bench bench, String format, Path input, Object... options)
      throws IOException, InterruptedException {
    return bench
        .myrmex(HEAP, joined(options, "ingest", "--format", format, "--input", input))
        .folder();
  }

  /** One run for each seed. */
  static List<Run> train(Bench bench, Path tables, Object... options)
      throws IOException, InterruptedException {
    List<Run> runs = new ArrayList<>();
    for (int seed = 1; seed <= bench.seeds(); seed++) {
      runs.add(
          bench.myrmex(
              HEAP,
              joined(
                  options,
                  "forecast",
                  "--input",
                  tables,
                  "--epochs",
                  bench.scaled(EPOCHS),
                  "--seed",
                  seed)));
    }
    return runs;
  }

  /** One run for each model. */
  static List<Run> predict(Bench bench, List<Run> models, Path tables, int horizon)
      throws IOException, InterruptedException {
    List<Run> runs = new ArrayList<>();
    for (Run model : models) {
      runs.add(
          bench.myrmex(
              HEAP, "predict", "--model", model.folder(), "--input", tables, "--horizon", horizon));
    }
    return runs;
  }

  private static Object[] joined(Object[] options, Object... command) {
    return Stream.concat(Stream.of(command), Stream.of(options)).toArray();
  }

  /** A table with these columns, and then one for each method. */
  static Table byMethod(String... first) {
    return new Table(
        Stream.concat(Stream.of(first), METHODS.stream().map(method -> "`" + method + "`"))
            .toArray(String[]::new));
  }

  /** A row of such a table. The figures lie under this pointer in the summaries. */
  static void addByMethod(
      Table table, List<Run> runs, String pointer, int decimals, Object... first) {
    table.row(
        joined(
            METHODS.stream()
                .map(method -> Table.number(decimals, Run.figures(runs, pointer + "/" + method)))
                .toArray(),
            first));
  }

  static Table costs() {
    return new Table("Command", "Curves", "Whole process", "Peak resident memory");
  }

  static void addCost(Table table, String name, List<Run> runs) {
    table.row(
        name,
        count(runs, "/curves"),
        Table.seconds(runs.stream().mapToDouble(Run::seconds).toArray()),
        Table.gigabytes(runs.stream().mapToDouble(Run::peakBytes).toArray()));
  }

  static String count(List<Run> runs, String pointer) {
    return Table.count(runs.get(0).summary().at(pointer).asInt());
  }

  static String percent(double... shares) {
    return Table.number(1, Arrays.stream(shares).map(share -> 100 * share).toArray()) + "%";
  }

  /** The share of one figure that another saves, in each run. */
  static double[] saved(List<Run> runs, String pointer, String against) {
    return runs.stream()
        .mapToDouble(
            run -> 1 - run.summary().at(pointer).asDouble() / run.summary().at(against).asDouble())
        .toArray();
  }

  /** The test windows' scores so many steps ahead. */
  static Table horizons(List<Run> models, int... steps) {
    Table table =
        new Table(
            "Steps ahead",
            "MASE of `default`",
            "Of persistence",
            "Quantile loss",
            "Coverage of the 90% interval");
    for (int step : steps) {
      Function<String, double[]> column =
          key -> Run.figures(models, "/horizons/" + (step - 1) + "/" + key);
      table.row(
          step,
          Table.number(3, column.apply("mase/default")),
          Table.number(3, column.apply("mase/persistence")[0]),
          Table.number(3, column.apply("quantile_loss")),
          percent(column.apply("coverage")));
    }
    return table;
  }
}
