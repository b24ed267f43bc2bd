package myrmex.jobs.report;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.RecordTable;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Buckets;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** What was read, and the load over time. */
public final class IngestChapter {
  /** The report reads no more of a table's series. */
  static final long MOST_POINTS = 10_000_000;

  private static final int STEPS = 720;

  record Run(double startS, double endS, long cores) {}

  private IngestChapter() {}

  public static Section of(StoredResult result) throws IOException {
    Section section = new Section("What was read");
    long rejected = result.at("/rejected").asLong();
    section.say(
        "%s of %s came from %s, and %s.",
        Words.count(result.at("/lines").asLong(), "line"),
        result.at("/settings/format").asText(),
        Words.count(result.at("/files").asLong(), "file"),
        rejected == 0
            ? "none was rejected"
            : Words.count(rejected, "was rejected", "were rejected")
                + "; rejected/ has the reasons");
    if (!result.at("/skipped_files").isEmpty()) {
      section.say(
          "%s skipped; summary.json says why.",
          Words.count(result.at("/skipped_files").size(), "file was", "files were"));
    }
    List<String> held = new ArrayList<>();
    for (List<String> count :
        List.of(
            List.of("/tables/job_runs", "job run"),
            List.of("/tables/running_jobs", "running job"),
            List.of("/tables/task_runs", "task run"),
            List.of("/counts/series", "curve"))) {
      if (result.at(count.get(0)).asLong() > 0) {
        held.add(Words.count(result.at(count.get(0)).asLong(), count.get(1)));
      }
    }
    if (!held.isEmpty()) {
      section.say("The tables hold %s.", String.join(" and ", held));
    }
    drawCores(result, section);
    drawSeries(result, section);
    return section.list(
        "Tables",
        List.of("Table", "Rows"),
        result.at("/tables").properties().stream()
            .map(
                table ->
                    List.of(
                        table.getKey(),
                        String.format(Locale.ROOT, "%,d", table.getValue().asLong())))
            .toList());
  }

  private static void drawCores(StoredResult result, Section section) throws IOException {
    boolean allocated = result.tables().has(Allocations.NAME);
    RecordTable<Run> runs =
        new RecordTable<>(allocated ? Allocations.NAME : JobRuns.NAME, Run.class);
    DoubleSummaryStatistics span = new DoubleSummaryStatistics();
    runs.scan(
        result.tables(),
        run -> {
          if (run.endS() > run.startS()) {
            span.accept(run.startS());
            span.accept(run.endS());
          }
        });
    if (span.getCount() == 0) {
      return;
    }
    double width = (span.getMax() - span.getMin()) / STEPS;
    double[] cores = new double[STEPS];
    runs.scan(
        result.tables(),
        run -> {
          double from = (run.startS() - span.getMin()) / width;
          double to = (run.endS() - span.getMin()) / width;
          for (int step = (int) from; to > from && step < Math.min(STEPS, to); step++) {
            cores[step] += run.cores() * (Math.min(to, step + 1) - Math.max(from, step));
          }
        });
    Chart.Axis time = Words.timeAxis((long) span.getMax());
    Chart.Series series = new Chart.Series("Cores", Chart.Style.LINE);
    for (int step = 0; step < STEPS; step++) {
      series.add(Words.timeOn(time, Math.rint(span.getMin() + step * width)), cores[step]);
    }
    section.draw(
        new Chart(
            "Cores in use",
            allocated
                ? "Jobs that still run count too. Those that ended before the log began are missing."
                : "Only jobs that ended within the log count, so the load falls off at both ends.",
            time,
            Chart.Axis.fromZero("Cores"),
            series));
  }

  private static void drawSeries(StoredResult result, Section section) throws IOException {
    Optional<CurveTable> table =
        CurveTable.in(result.tables(), CurveTable.SERIES)
            .filter(found -> !found.metrics().isEmpty());
    if (table.isEmpty()) {
      return;
    }
    // A job log has no CPU time for running jobs, nor for many large ones, so a mean would mislead.
    String metric =
        (result.tables().has(JobRuns.NAME) ? Stream.of("cores") : Stream.of("cpu_pct", "cpu"))
            .filter(table.get().metrics()::contains)
            .findFirst()
            .orElse(table.get().metrics().get(0));
    Map<String, Buckets> kinds = new TreeMap<>();
    boolean whole =
        table
            .get()
            .select(List.of(metric))
            .scan(
                MOST_POINTS,
                all -> {
                  Curve curve = all.select(0);
                  for (int point = 0; point < curve.size(); point++) {
                    kinds
                        .computeIfAbsent(curve.kind(), kind -> new Buckets(curve.stepSeconds()))
                        .add(curve.times()[point], curve.value(point));
                  }
                });
    kinds.forEach(
        (kind, buckets) -> {
          Chart.Axis time = Words.timeAxis(buckets.lastSecond());
          String each = kind.equals("given") ? "curve" : kind;
          section.draw(
              new Chart(
                  "Load of the mean " + each,
                  "The mean over each "
                      + each
                      + " that has a value at that time"
                      + (whole ? "." : ", among the table's first ten million points."),
                  time,
                  Chart.Axis.fromZero(Words.metric(metric)),
                  buckets.means(metric, time)));
        });
  }
}
