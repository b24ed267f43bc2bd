package myrmex.jobs.ingest;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.etl.ingest.IngestSettings;
import myrmex.etl.ingest.Ingestion;
import myrmex.etl.ingest.TraceFormat;
import myrmex.jobs.stage.Summary;

/** What the ingest stage tells the user. */
record IngestReport(
    IngestSettings settings,
    Ingestion.Report report,
    List<String> inputs,
    boolean synthetic,
    boolean appended) {
  /** The count whose key is also a table's name. */
  private static final String SERIES = "series";

  private static final String UNFINISHED = "unfinished_lines";

  Summary summary() {
    Summary summary =
        new Summary("ingest")
            .put("inputs", inputs)
            .put("settings", describeSettings())
            .synthetic(synthetic)
            .put("tables", report.tables())
            .put("lines", report.lines())
            .put("rejected", report.rejected())
            .put("skipped", report.skipped())
            .put("counts", report.counts())
            .put("files", report.files())
            .put("added_files", report.added().size())
            .put("skipped_files", report.skippedFiles());

    report.tables().forEach(summary::show);
    report
        .stepSeconds()
        .ifPresent(
            step ->
                summary
                    .put("step_s", step)
                    .show(
                        "curves",
                        String.format(
                            Locale.ROOT,
                            "%,d, with a step of %d s",
                            report.counts().get(SERIES),
                            step)));
    report
        .counts()
        .forEach(
            (key, count) -> {
              if (count > 0 && !key.equals(SERIES)) {
                summary.show(
                    key.replace('_', ' '),
                    String.format(
                        Locale.ROOT,
                        "%,d%s",
                        count,
                        key.equals(UNFINISHED)
                            ? ", without a line end; --append reads it once it has one"
                            : ""));
              }
            });
    summary.show("rejected lines", report.rejected()).show("skipped lines", report.skipped());
    if (appended) {
      summary.show("added files", report.added().size());
    }
    if (!report.skippedFiles().isEmpty()) {
      summary.show("skipped files", describe(report.skippedFiles()));
    }
    return summary;
  }

  private Map<String, Object> describeSettings() {
    Map<String, Object> shown = new LinkedHashMap<>();
    shown.put("format", settings.format().toString());
    shown.put("max_rejected", settings.limit().share());
    shown.put("rejected_always_allowed", settings.limit().lines());
    shown.put("raw_only", settings.rawOnly());
    settings.stepSeconds().ifPresent(step -> shown.put("step_s", step));
    if (settings.format() == TraceFormat.SERIES) {
      shown.put("columns", settings.series().names());
      shown.put("ignored_columns", settings.series().ignored());
      shown.put("time_format", settings.series().times().toString());
      shown.put("comma", settings.series().comma().toString());
      settings.series().zone().ifPresent(zone -> shown.put("time_zone", zone.getId()));
      settings.series().duplicates().ifPresent(rule -> shown.put("duplicates", rule.toString()));
    }
    return shown;
  }

  private static String describe(List<Ingestion.SkippedFile> files) {
    Ingestion.SkippedFile first = files.get(0);
    String shown =
        first.file().substring(first.file().lastIndexOf('/') + 1) + " (" + first.reason() + ")";
    return files.size() == 1
        ? shown
        : "%s and %d more, listed in summary.json".formatted(shown, files.size() - 1);
  }
}
