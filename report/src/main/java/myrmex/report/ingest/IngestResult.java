package myrmex.report.ingest;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * What a folder of tables holds after an ingest.
 *
 * @param tables the rows of each table
 * @param skipped blank, comment and header lines
 * @param counts the number of curves, and what the derived tables leave out or merge
 * @param files the input files that the tables hold
 * @param addedFiles those that this ingest read
 * @param stepS of the series, if there are any
 * @param metrics of the series; stored summaries may lack them
 */
public record IngestResult(
    List<String> inputs,
    Settings settings,
    boolean synthetic,
    Map<String, Long> tables,
    long lines,
    long rejected,
    long skipped,
    Map<String, Long> counts,
    int files,
    int addedFiles,
    List<SkippedFile> skippedFiles,
    @Nullable Long stepS,
    @Nullable List<String> metrics)
    implements Result {
  public static final String COMMAND = "ingest";

  private static final int METRICS_SHOWN = 6;
  private static final String CURVES = "series";
  private static final String UNFINISHED = "unfinished_lines";

  /** The options. Those from {@code columns} on are for series alone. */
  public record Settings(
      String format,
      double maxRejected,
      long rejectedAlwaysAllowed,
      boolean rawOnly,
      @Nullable Long stepS,
      @Nullable Map<String, String> columns,
      @Nullable List<String> ignoredColumns,
      @Nullable String timeFormat,
      @Nullable String comma,
      @Nullable String timeZone,
      @Nullable String duplicates,
      @Nullable String layout) {}

  /** A file under the input that was not read. */
  public record SkippedFile(String file, String reason) {}

  @Override
  public String command() {
    return COMMAND;
  }

  long curves() {
    return counts.getOrDefault(CURVES, 0L);
  }

  @Override
  public void describe(ConsoleTable table) {
    table.synthetic(synthetic);
    tables.forEach((name, rows) -> table.row(name, rows.longValue()));
    if (stepS != null) {
      table.row(
          "curves",
          String.format(
              Locale.ROOT, "%,d, with a step of %s", curves(), Words.duration((double) stepS)));
    }
    if (metrics != null && !metrics.isEmpty()) {
      int more = metrics.size() - METRICS_SHOWN;
      table.row(
          "metrics",
          String.join(", ", metrics.subList(0, Math.min(METRICS_SHOWN, metrics.size())))
              + (more > 0 ? " and " + more + " more" : ""));
    }
    counts.forEach(
        (key, count) -> {
          if (count > 0 && !key.equals(CURVES)) {
            String note =
                key.equals(UNFINISHED)
                    ? ", without a line end; --append reads it once it has one"
                    : "";
            table.row(key.replace('_', ' '), String.format(Locale.ROOT, "%,d%s", count, note));
          }
        });
    table.row("rejected lines", rejected).row("skipped lines", skipped);
    if (addedFiles < files) {
      table.row("added files", addedFiles);
    }
    if (!skippedFiles.isEmpty()) {
      SkippedFile first = skippedFiles.get(0);
      String others =
          skippedFiles.size() == 1
              ? ""
              : " and " + (skippedFiles.size() - 1) + " more, listed in summary.json";
      String name = first.file().substring(first.file().lastIndexOf('/') + 1);
      table.row("skipped files", name + " (" + first.reason() + ")" + others);
    }
  }
}
