package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import myrmex.colony.Task;
import myrmex.colony.batch.FleetBatch;
import myrmex.colony.batch.NamedFleet;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.FinishedRuns;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.table.Dataset;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.StoredTables;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The batch of an ingested Google trace: the runs that were scheduled after time 0 and then
 * finished.
 *
 * @param origin what messages name: the folder, or the trace that it is being made from
 */
record TraceTasks(
    Workspace workspace, Path ingested, Path origin, TimeRange range, NamedFleet fleet) {
  /** The folder has nothing to schedule. The message is a clause that says why. */
  static final class NoBatchException extends Exception {
    private static final long serialVersionUID = 1L;

    NoBatchException(String reason) {
      super(reason);
    }
  }

  private record RunTask(FinishedRuns.Run run) implements Task, Comparable<RunTask> {
    @Override
    public String id() {
      return "j" + run.jobId() + "-t" + run.taskIndex() + "-r" + run.run();
    }

    @Override
    public double durationSeconds() {
      return run.durationMicros() / 1e6;
    }

    @Override
    public double cpu() {
      return run.cpuRequest();
    }

    @Override
    public double memory() {
      return run.memoryRequest();
    }

    List<Object> key() {
      return List.of(run.jobId(), run.taskIndex(), run.run());
    }

    @Override
    public int compareTo(RunTask other) {
      int order = Long.compare(run.jobId(), other.run.jobId());
      order = order != 0 ? order : Integer.compare(run.taskIndex(), other.run.taskIndex());
      return order != 0 ? order : Integer.compare(run.run(), other.run.run());
    }
  }

  /** For {@code --tasks}, where a folder without runs is the user's mistake. */
  FleetBatch readOrRefuse() throws IOException {
    try {
      return read();
    } catch (NoBatchException e) {
      throw new BadInputException(workspace.nameOf(origin) + ": " + advice(e.getMessage()), e);
    }
  }

  private String advice(@Nullable String reason) throws IOException {
    if (has(ingested, FinishedRuns.TABLE)) {
      return "the batch is empty, since "
          + reason
          + (range.equals(TimeRange.ALL)
              ? ". Ingest more of the log."
              : ". Widen them, or leave them out.");
    }
    if (has(ingested, JobRuns.NAME)) {
      return reason
          + ".\nTo schedule the jobs that fit one VM, list them in a CSV with the columns id and duration, and give that to --tasks.";
    }
    return reason
        + (has(new Path(ingested, "ingest"), FinishedRuns.TABLE)
            ? ".\nThis looks like the output of run; give --tasks its folder ingest/."
            : ".\n--tasks needs a CSV of tasks, or the folder that ingest wrote for Google's task events.");
  }

  private boolean has(Path folder, String table) throws IOException {
    return new Dataset(workspace.conf(), folder).has(table);
  }

  /** Tables list their rows in an order that depends on the engine, so the runs are sorted. */
  FleetBatch read() throws IOException, NoBatchException {
    if (!has(ingested, FinishedRuns.TABLE)) {
      throw new NoBatchException(
          has(ingested, JobRuns.NAME)
              ? "a job log's jobs are parallel, and schedule runs each task on one VM"
              : "the folder has no task_runs table");
    }
    String name = workspace.nameOf(origin);
    StoredTables.requireWhole(workspace, ingested, FinishedRuns.TABLE, name);
    List<RunTask> tasks = new ArrayList<>();
    FinishedRuns.read(
        new Dataset(workspace.conf(), ingested, range),
        run -> {
          FleetBatch.requireRoom(tasks.size(), 0, name);
          tasks.add(new RunTask(run));
        });
    if (tasks.isEmpty()) {
      throw new NoBatchException(
          range.equals(TimeRange.ALL)
              ? "no run was scheduled after time 0 and then finished"
              : "no finished run lies between --since and --until");
    }
    Collections.sort(tasks);
    return FleetBatch.of(
        tasks,
        fleet,
        new FleetBatch.Origin(
            workspace.nameOf(ingested),
            Summaries.saySynthetic(ingested, workspace.conf()),
            List.of("job_id", "task_index", "run"),
            task -> tasks.get(task).key(),
            List.of()));
  }
}
