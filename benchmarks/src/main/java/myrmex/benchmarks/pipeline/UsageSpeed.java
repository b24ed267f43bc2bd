package myrmex.benchmarks.pipeline;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;

/** From {@code sacct} dumps to the report, as whole processes, beside {@link SqlUsage}. */
public final class UsageSpeed {
  private static final String HEAP = "1g";
  private static final int ROWS = 1_000_000;

  /** A guess, for each seed. */
  private static final int SECONDS = 240;

  private UsageSpeed() {}

  public static Duration expected(Bench bench) {
    return bench.budget(SECONDS).multipliedBy(bench.seeds() + 1L);
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Synthetic rows",
            "`ingest`",
            "`usage`",
            "Both",
            "Ratio",
            "DuckDB, hours and waits alone");
    double first = Double.NaN;
    for (int rows : List.of(bench.scaled(ROWS), 10 * bench.scaled(ROWS))) {
      Path dumps = bench.myrmex(HEAP, "generate", "--format", "slurm", "--rows", rows).folder();
      double[] ingest = new double[bench.seeds()];
      double[] usage = ingest.clone();
      double[] both = ingest.clone();
      double[] sql = ingest.clone();
      for (int i = 0; i < ingest.length; i++) {
        Bench.Run tables = bench.myrmex(HEAP, "ingest", "--input", dumps);
        Bench.Run report = bench.myrmex(HEAP, "usage", "--input", tables.folder());
        Bench.Run peer = bench.peer(HEAP, SqlUsage.class, dumps);
        requireSameFigures(report, peer);
        ingest[i] = tables.seconds();
        usage[i] = report.seconds();
        both[i] = ingest[i] + usage[i];
        sql[i] = peer.seconds();
      }
      first = Double.isNaN(first) ? Table.mean(both) : first;
      table.row(
          Table.count(rows),
          Table.seconds(ingest),
          Table.seconds(usage),
          Table.seconds(both),
          String.format(Locale.ROOT, "%.1f ×", Table.mean(both) / first),
          Table.seconds(sql));
    }
    return table.toString();
  }

  private static void requireSameFigures(Bench.Run own, Bench.Run peer) throws IOException {
    for (String key : List.of("jobs", "core_hours", "mean_wait_s")) {
      double found = own.summary().required(key).asDouble();
      double expected = peer.summary().required(key).asDouble();
      if (Math.abs(found - expected) > 1e-9 * expected) {
        throw new IOException("%s is %s, but DuckDB has %s".formatted(key, found, expected));
      }
    }
  }
}
