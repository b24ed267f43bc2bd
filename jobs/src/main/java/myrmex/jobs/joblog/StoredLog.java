package myrmex.jobs.joblog;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.ingest.DerivedCopy;
import myrmex.etl.ingest.TraceFormat;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.etl.table.DatasetManifest;
import myrmex.etl.table.Table;
import myrmex.etl.table.TableFile;
import myrmex.jobs.engine.EngineRunner;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import myrmex.queue.JobLog;
import myrmex.queue.Run;
import myrmex.queue.Unstarted;
import myrmex.report.LogSource;
import org.apache.hadoop.fs.Path;

/**
 * The job log in a folder that ingest wrote.
 *
 * @param queueLoads whether {@link #scanLoads} goes on after the cluster's curve
 */
public record StoredLog(Dataset tables, String format, boolean queueLoads) implements JobLog {
  /**
   * Tables of an earlier release lack much of what is needed, so it is derived in the scratch
   * folder.
   */
  public static StoredLog in(Path ingested, TimeRange range, Workspace workspace, String command)
      throws IOException, InterruptedException {
    String name = workspace.nameOf(ingested);
    StoredTables.requireJobRuns(workspace, ingested, "--input");
    Dataset tables = new Dataset(workspace.conf(), ingested);
    for (String table :
        List.of(JobRuns.RUNNING.name(), JobRuns.UNSTARTED.name(), CurveTable.SERIES)) {
      StoredTables.requireWhole(workspace, ingested, table, name);
    }
    Optional<TraceFormat> format = formatOf(tables);
    if (!tables.files(JobRuns.NAME).get(0).columns().containsAll(RunRows.ENDED.columnNames())) {
      workspace.progress(
          command
              + ": an earlier release wrote the tables, so they are derived again; ingest --append would keep them");
      tables =
          DerivedCopy.of(
              tables,
              format.orElseThrow(
                  () -> new BadInputException(name + " has lost its raw table; run ingest again.")),
              new EngineRunner(workspace.engine()),
              workspace.scratch());
    }
    return new StoredLog(
        new Dataset(tables.conf(), tables.root(), range),
        format.map(Object::toString).orElse(""),
        true);
  }

  /** For a summary. The folder is the one that the user gave, since the tables may be a copy. */
  public LogSource source(Path ingested, Workspace workspace) throws IOException {
    return new LogSource(
        workspace.nameOf(ingested),
        format,
        Summaries.saySynthetic(ingested, workspace.conf()),
        range());
  }

  /** The queues' curves take most of the time to read, and the capacity needs none of them. */
  public StoredLog withoutQueueLoads() {
    return new StoredLog(tables, format, false);
  }

  RunRows rows() {
    return new RunRows(format.equals("swf"));
  }

  private static Optional<TraceFormat> formatOf(Dataset tables) throws IOException {
    List<TableFile> files = tables.allFiles();
    return Stream.of(TraceFormat.values())
        .filter(
            format ->
                files.stream()
                    .anyMatch(
                        file ->
                            format
                                .toString()
                                .equals(file.footer().get(DatasetManifest.FORMAT_KEY))))
        .findFirst();
  }

  @Override
  public TimeRange range() {
    return tables.range();
  }

  /** Empty if its files differ. */
  @Override
  public OptionalLong statedCores() throws IOException {
    List<String> stated =
        tables.allFiles().stream()
            .flatMap(file -> Stream.ofNullable(file.footer().get(JobRuns.STATED_CORES_KEY)))
            .distinct()
            .toList();
    return stated.size() == 1
        ? OptionalLong.of(Long.parseLong(stated.get(0)))
        : OptionalLong.empty();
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
    RunRows rows = rows();
    tables.scan(selection, row -> sink.accept(rows.runOf(row)));
  }

  @Override
  public Unstarted unstarted() throws IOException {
    long[] leftAndWaiting = new long[2];
    tables.scan(
        JobRuns.UNSTARTED.select("submit_s", "left_s", "jobs"),
        row -> {
          if (range().contains(Math.round(row.getDouble(0) * 1e6))) {
            leftAndWaiting[row.isNull(1) ? 1 : 0] += row.getLong(2);
          }
        });
    return new Unstarted(leftAndWaiting[0], leftAndWaiting[1]);
  }

  @Override
  public void scanLoads(Consumer<Curve> sink) throws IOException {
    Optional<CurveTable> series = CurveTable.loadIn(tables);
    if (series.isPresent()) {
      // Curves come in the order of their kinds' names.
      series.get().scan(queueLoads ? Long.MAX_VALUE : 1, sink);
    }
  }
}
