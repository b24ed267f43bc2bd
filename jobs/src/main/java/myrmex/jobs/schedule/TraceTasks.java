package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.colony.Task;
import myrmex.core.BadInputException;
import myrmex.etl.schema.FinishedRuns;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/**
 * The batch of an ingested Google trace: the runs that were scheduled after time 0 and then
 * finished.
 */
final class TraceTasks {
  /** The folder has nothing to schedule. The message is a sentence that says why. */
  static final class NoBatchException extends Exception {
    private static final long serialVersionUID = 1L;

    NoBatchException(String reason) {
      super(reason);
    }
  }

  private final Workspace workspace;
  private final Path ingested;
  private final String name;
  private final NamedFleet fleet;

  /** Faults of the batch are blamed on {@code origin}: the folder, or the trace that fills it. */
  TraceTasks(Workspace workspace, Path ingested, Path origin, NamedFleet fleet) {
    this.workspace = workspace;
    this.ingested = ingested;
    this.name = workspace.nameOf(origin);
    this.fleet = fleet;
  }

  /** For {@code --tasks}, where a folder without runs is the user's mistake. */
  FleetBatch readOrRefuse() throws IOException {
    try {
      return read();
    } catch (NoBatchException e) {
      throw new BadInputException(
          has(FinishedRuns.TABLE)
              ? name + ": the batch is empty, since " + e.getMessage() + ". Ingest more of the log."
              : name
                  + ": "
                  + e.getMessage()
                  + ".\n--tasks needs a CSV of tasks, or the folder that ingest wrote for Google's"
                  + " task events; in the output of run, that is ingest/.",
          e);
    }
  }

  private boolean has(String table) throws IOException {
    return new Dataset(workspace.conf(), ingested).has(table);
  }

  /** Tables list their rows in an order that depends on the engine, so the runs are sorted. */
  FleetBatch read() throws IOException, NoBatchException {
    if (!has(FinishedRuns.TABLE)) {
      throw new NoBatchException(
          has(JobRuns.NAME)
              ? "a job log's jobs are parallel, and schedule runs each task on one VM"
              : "the folder has no task_runs table");
    }
    StoredTables.requireWhole(workspace, ingested, FinishedRuns.TABLE, name);
    List<FinishedRuns.Run> runs = new ArrayList<>();
    FinishedRuns.read(new Dataset(workspace.conf(), ingested), run -> add(runs, run));
    if (runs.isEmpty()) {
      throw new NoBatchException("no run was scheduled after time 0 and then finished");
    }
    runs.sort(
        Comparator.comparingLong(FinishedRuns.Run::jobId)
            .thenComparingInt(FinishedRuns.Run::taskIndex)
            .thenComparingInt(FinishedRuns.Run::run));
    return FleetBatch.of(
        runs.stream().map(TraceTasks::taskOf).toList(),
        fleet,
        new FleetBatch.Origin(
            workspace.nameOf(ingested),
            Summary.saysSynthetic(ingested, workspace.conf()),
            List.of("job_id", "task_index", "run"),
            index -> keyOf(runs.get(index)),
            List.of()));
  }

  private void add(List<FinishedRuns.Run> runs, FinishedRuns.Run run) {
    FleetBatch.requireRoom(runs.size(), 0, name);
    runs.add(run);
  }

  private static Task taskOf(FinishedRuns.Run run) {
    return Task.of(
        "j" + run.jobId() + "-t" + run.taskIndex() + "-r" + run.run(),
        run.durationMicros() / 1e6,
        run.cpuRequest(),
        run.memoryRequest());
  }

  private static List<Object> keyOf(FinishedRuns.Run run) {
    return List.of(run.jobId(), run.taskIndex(), run.run());
  }
}
