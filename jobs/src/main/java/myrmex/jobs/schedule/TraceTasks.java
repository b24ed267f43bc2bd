package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import myrmex.colony.Task;
import myrmex.core.BadInputException;
import myrmex.etl.FinishedRuns;
import myrmex.etl.JobRuns;
import myrmex.etl.TableFolder;
import myrmex.jobs.ingest.StoredTables;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/**
 * The batch of an ingested folder. In a Google trace it is the runs that were scheduled after time
 * 0 and then finished. In a job log it is every run, whose work is its core-seconds.
 */
final class TraceTasks {
  /** The folder has nothing to schedule. The message is a sentence that says why. */
  static final class NothingRanException extends Exception {
    private static final long serialVersionUID = 1L;

    NothingRanException(String reason) {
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
    } catch (NothingRanException e) {
      throw new BadInputException(
          hasRuns()
              ? name + ": the batch is empty, since " + e.getMessage() + ". Ingest more of the log."
              : name
                  + " has no task_runs table and no job_runs table. --tasks needs the folder that ingest wrote for"
                  + " task events or a job log; in the output of run, that is ingest/.",
          e);
    }
  }

  private boolean hasRuns() throws IOException {
    TableFolder tables = new TableFolder(workspace.conf(), ingested);
    return tables.has(JobRuns.NAME) || tables.has(FinishedRuns.TABLE);
  }

  /** Tables list their rows in an order that depends on the engine, so the runs are sorted. */
  FleetBatch read() throws IOException, NothingRanException {
    if (!hasRuns()) {
      throw new NothingRanException("the tables hold no task_runs and no job_runs");
    }
    return new TableFolder(workspace.conf(), ingested).has(JobRuns.NAME) ? jobRuns() : taskRuns();
  }

  private FleetBatch taskRuns() throws IOException, NothingRanException {
    StoredTables.requireWhole(workspace, ingested, FinishedRuns.TABLE, name);
    List<FinishedRuns.Run> runs = new ArrayList<>();
    FinishedRuns.read(workspace.conf(), ingested, run -> add(runs, run));
    if (runs.isEmpty()) {
      throw new NothingRanException("no run was scheduled after time 0 and then finished");
    }
    runs.sort(
        Comparator.comparingLong(FinishedRuns.Run::jobId)
            .thenComparingInt(FinishedRuns.Run::taskIndex)
            .thenComparingInt(FinishedRuns.Run::run));
    return batch(
        runs,
        run ->
            Task.of(
                "j" + run.jobId() + "-t" + run.taskIndex() + "-r" + run.run(),
                run.durationMicros() / 1e6,
                run.cpuRequest(),
                run.memoryRequest()),
        List.of("job_id", "task_index", "run"),
        run -> List.of(run.jobId(), run.taskIndex(), run.run()));
  }

  private FleetBatch jobRuns() throws IOException, NothingRanException {
    StoredTables.requireWhole(workspace, ingested, JobRuns.NAME, name);
    List<JobRuns.Run> runs = new ArrayList<>();
    JobRuns.read(workspace.conf(), ingested, run -> add(runs, run));
    if (runs.isEmpty()) {
      throw new NothingRanException("no job ran to its end");
    }
    runs.sort(Comparator.comparing(JobRuns.Run::jobId).thenComparingInt(JobRuns.Run::run));
    return batch(
        runs,
        run -> Task.of("j" + run.jobId() + "-r" + run.run(), run.coreSeconds(), 0, 0),
        List.of("job_id", "run"),
        run -> List.of(run.jobId(), run.run()));
  }

  private <R> void add(List<R> runs, R run) {
    FleetBatch.requireRoom(runs.size(), 0, name);
    runs.add(run);
  }

  private <R> FleetBatch batch(
      List<R> runs, Function<R, Task> task, List<String> keyColumns, Function<R, List<Object>> key)
      throws IOException {
    return FleetBatch.of(
        runs.stream().map(task).toList(),
        fleet,
        new FleetBatch.Origin(
            workspace.nameOf(ingested),
            Summary.saysSynthetic(ingested, workspace.conf()),
            keyColumns,
            index -> key.apply(runs.get(index)),
            List.of()));
  }
}
