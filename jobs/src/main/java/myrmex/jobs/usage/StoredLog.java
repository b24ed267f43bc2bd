package myrmex.jobs.usage;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveSplit;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.Table;
import myrmex.queue.usage.JobLog;
import myrmex.queue.usage.Run;

/** The job log in a folder that ingest wrote. */
record StoredLog(Dataset tables, String format) implements JobLog {
  private static final List<String> METRICS = List.of("running_cores", "waiting_cores");

  static StoredLog in(Dataset tables) throws IOException {
    return new StoredLog(
        tables,
        tables.allFiles().stream()
            .map(file -> file.footer().get(DatasetManifest.FORMAT_KEY))
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(""));
  }

  @Override
  public TimeRange range() {
    return tables.range();
  }

  @Override
  public Set<String> owners() throws IOException {
    Set<String> names = new HashSet<>();
    for (Table table : List.of(JobRuns.TABLE, JobRuns.RUNNING, JobRuns.UNSTARTED)) {
      new Dataset(tables.conf(), tables.root())
          .scan(
              table.select("user", "account"),
              row -> {
                names.add(row.getString(0));
                names.add(row.getString(1));
              });
    }
    return names;
  }

  @Override
  public void scanEnded(Consumer<Run> sink) throws IOException {
    scanRuns(RunRows.ENDED, sink);
  }

  @Override
  public void scanRunning(Consumer<Run> sink) throws IOException {
    scanRuns(RunRows.RUNNING, sink);
  }

  private void scanRuns(Table selection, Consumer<Run> sink) throws IOException {
    RunRows rows = new RunRows(format.equals("swf"));
    tables.scan(selection, row -> sink.accept(rows.runOf(row)));
  }

  @Override
  public void scanClusterLoad(Consumer<Curve> sink) throws IOException {
    scanLoads("cluster", sink);
  }

  @Override
  public void scanQueueLoads(Consumer<Curve> sink) throws IOException {
    scanLoads("queue", sink);
  }

  private void scanLoads(String kind, Consumer<Curve> sink) throws IOException {
    CurveTable series = CurveTable.in(tables, CurveTable.SERIES).orElse(null);
    if (series != null && series.metrics().containsAll(METRICS)) {
      for (CurveSplit split : series.select(METRICS).splits(kind)) {
        split.scan(tables.conf(), sink);
      }
    }
  }
}
