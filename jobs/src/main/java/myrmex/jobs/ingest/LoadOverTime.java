package myrmex.jobs.ingest;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import myrmex.core.Curve;
import myrmex.etl.schema.Allocations;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.RecordTable;
import myrmex.jobs.curves.Curves;
import myrmex.report.Buckets;
import myrmex.report.ingest.IngestChapter;

/** What the chapter on an ingest draws, read from the tables. */
final class LoadOverTime {
  /** The report reads no more of a table's series. */
  private static final long MOST_POINTS = 10_000_000;

  private static final int STEPS = 720;

  private record Run(double startS, double endS, long cores) {}

  private LoadOverTime() {}

  /** Empty unless the tables hold a job that ran. */
  static Optional<IngestChapter.Cores> cores(Dataset tables) throws IOException {
    boolean allocated = tables.has(Allocations.NAME);
    RecordTable<Run> runs =
        new RecordTable<>(allocated ? Allocations.NAME : JobRuns.NAME, Run.class);
    DoubleSummaryStatistics span = new DoubleSummaryStatistics();
    runs.scan(
        tables,
        run -> {
          if (run.endS() > run.startS()) {
            span.accept(run.startS());
            span.accept(run.endS());
          }
        });
    if (span.getCount() == 0) {
      return Optional.empty();
    }
    double width = (span.getMax() - span.getMin()) / STEPS;
    double[] cores = new double[STEPS];
    runs.scan(
        tables,
        run -> {
          double from = (run.startS() - span.getMin()) / width;
          double to = (run.endS() - span.getMin()) / width;
          for (int step = (int) from; to > from && step < Math.min(STEPS, to); step++) {
            cores[step] += run.cores() * (Math.min(to, step + 1) - Math.max(from, step));
          }
        });
    return Optional.of(
        new IngestChapter.Cores(
            span.getMin(), span.getMax(), cores, tables.rows(JobRuns.RUNNING.name()) > 0));
  }

  /** One for each kind of curve. */
  static List<IngestChapter.MeanCurve> meanCurves(Dataset tables) throws IOException {
    CurveTable table = CurveTable.in(tables, CurveTable.SERIES).orElse(null);
    if (table == null || table.metrics().isEmpty()) {
      return List.of();
    }
    // A job log has no CPU time for running jobs, nor for many large ones, so a mean would mislead.
    String metric =
        (tables.has(JobRuns.NAME) ? Stream.of("cores") : Curves.cpuMetric(table).stream())
            .filter(table.metrics()::contains)
            .findFirst()
            .orElse(table.metrics().get(0));
    Map<String, Buckets> kinds = new TreeMap<>();
    boolean whole =
        table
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
    return kinds.entrySet().stream()
        .map(kind -> new IngestChapter.MeanCurve(kind.getKey(), metric, kind.getValue(), whole))
        .toList();
  }
}
