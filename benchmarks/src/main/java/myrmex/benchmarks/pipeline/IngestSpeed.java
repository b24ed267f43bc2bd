package myrmex.benchmarks.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;

/**
 * From gzipped usage to Parquet, as whole processes: {@code myrmex ingest} beside {@link
 * SqlIngest}.
 */
public final class IngestSpeed {
  private static final String HEAP = "1g";
  private static final int ROWS = 2_000_000;
  private static final int TIMES_AS_MANY = 10;
  private static final double FULL_TRACE_ROWS = 1.23e9;

  /** A guess, for each seed. */
  private static final int SECONDS = 120;

  private IngestSpeed() {}

  public static Duration expected(Bench bench) {
    return bench.budget(SECONDS).multipliedBy(bench.seeds() + 1L);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    int few = bench.scaled(ROWS);
    int many = TIMES_AS_MANY * few;
    Path small = generate(bench, few);
    Path large = generate(bench, many);
    Path usage = small.resolve("task_usage");
    double[] sql = new double[bench.seeds()];
    double[] raw = sql.clone();
    double[] whole = sql.clone();
    double[] wholeLarge = sql.clone();
    for (int i = 0; i < sql.length; i++) {
      sql[i] = seconds(bench.peer(HEAP, SqlIngest.class, usage), few);
      raw[i] =
          seconds(
              bench.myrmex(
                  HEAP, "ingest", "--format", "google-2011", "--input", usage, "--raw-only"),
              few);
      whole[i] =
          seconds(bench.myrmex(HEAP, "ingest", "--format", "google-2011", "--input", small), few);
      wholeLarge[i] =
          seconds(bench.myrmex(HEAP, "ingest", "--format", "google-2011", "--input", large), many);
    }
    String all = "Myrmex, all tables with `task_runs` and `series`";
    Table table =
        new Table("Work", "Synthetic usage rows", "Whole process", "Ratio")
            .row("DuckDB, `task_usage` alone", Table.count(few), Table.seconds(sql), "")
            .row(
                "Myrmex, `task_usage` alone",
                Table.count(few),
                Table.seconds(raw),
                ratio(raw, sql) + " DuckDB")
            .row(all, Table.count(few), Table.seconds(whole), "")
            .row(
                all,
                Table.count(many),
                Table.seconds(wholeLarge),
                ratio(wholeLarge, whole) + " the row above");
    double coreHours =
        Table.mean(wholeLarge)
            * Runtime.getRuntime().availableProcessors()
            * FULL_TRACE_ROWS
            / many
            / 3600;
    return table
        + String.format(
            Locale.ROOT,
            "\nAn estimate, from the last row: the full trace's 1.23 billion rows take %.1f core-hours.\n",
            coreHours);
  }

  private static Path generate(Bench bench, int rows) throws IOException, InterruptedException {
    return bench.myrmex(HEAP, "generate", "--format", "google-2011", "--rows", rows).folder();
  }

  private static double seconds(Bench.Run run, int rows) throws IOException {
    long written = run.summary().requiredAt("/tables/task_usage").asLong();
    if (written != rows) {
      throw new IOException(run.folder() + " holds " + written + " rows of " + rows);
    }
    return run.seconds();
  }

  private static String ratio(double[] seconds, double[] base) {
    return String.format(Locale.ROOT, "%.2f ×", Table.mean(seconds) / Table.mean(base));
  }
}
