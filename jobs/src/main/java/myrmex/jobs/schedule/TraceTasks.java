package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import myrmex.colony.Task;
import myrmex.colony.batch.FilledRequests;
import myrmex.colony.batch.FleetBatch;
import myrmex.colony.batch.NamedFleet;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.etl.schema.FinishedRuns;
import myrmex.etl.schema.JobRuns;
import myrmex.etl.schema.SubmitTimes;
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
 * @param arrivals whether a run is released at its submit time, counted from the batch's first
 */
record TraceTasks(
    Workspace workspace,
    Path ingested,
    Path origin,
    TimeRange range,
    NamedFleet fleet,
    boolean arrivals) {
  /** The folder has nothing to schedule. The message is a clause that says why. */
  static final class NoBatchException extends Exception {
    private static final long serialVersionUID = 1L;

    NoBatchException(String reason) {
      super(reason);
    }
  }

  private record RunTask(FinishedRuns.Run run, double cpu, double memory, double releaseSeconds)
      implements Task {
    @Override
    public String id() {
      return "j" + run.jobId() + "-t" + run.taskIndex() + "-r" + run.run();
    }

    @Override
    public double durationSeconds() {
      return run.durationMicros() / 1e6;
    }

    List<Object> key() {
      return List.of(run.jobId(), run.taskIndex(), run.run());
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
    List<FinishedRuns.Run> runs = new ArrayList<>();
    FinishedRuns.read(
        new Dataset(workspace.conf(), ingested, range),
        run -> {
          FleetBatch.requireRoom(runs.size(), 0, name);
          runs.add(run);
        });
    if (runs.isEmpty()) {
      throw new NoBatchException(
          range.equals(TimeRange.ALL)
              ? "no run was scheduled after time 0 and then finished"
              : "no finished run lies between --since and --until");
    }
    runs.sort(FinishedRuns.BY_KEY);
    List<RunTask> tasks = tasksOf(runs, name);
    FilledRequests filled = fleet.exclusive() ? null : FilledRequests.of(tasks).orElse(null);
    if (filled != null) {
      tasks.replaceAll(
          task ->
              new RunTask(
                  task.run(),
                  filled.cpuOf(task, fleet.fleet()),
                  filled.memoryOf(task, fleet.fleet()),
                  task.releaseSeconds()));
    }
    return FleetBatch.of(
        tasks,
        null,
        filled != null && filled.takeWholeVms() ? fleet.oneTaskAtATime() : fleet,
        new FleetBatch.Origin(
            workspace.nameOf(ingested),
            Summaries.saySynthetic(ingested, workspace.conf()),
            List.of("job_id", "task_index", "run"),
            task -> tasks.get(task).key(),
            List.of(),
            filled,
            0));
  }

  private List<RunTask> tasksOf(List<FinishedRuns.Run> runs, String name) throws IOException {
    long[] submitted = arrivals ? submitTimes(runs, name) : new long[runs.size()];
    long first = Arrays.stream(submitted).min().orElseThrow();
    List<RunTask> tasks = new ArrayList<>(runs.size());
    for (FinishedRuns.Run run : runs) {
      double release = (submitted[tasks.size()] - first) / 1e6;
      tasks.add(new RunTask(run, run.cpuRequest(), run.memoryRequest(), release));
    }
    return tasks;
  }

  private long[] submitTimes(List<FinishedRuns.Run> runs, String name) throws IOException {
    Dataset tables = new Dataset(workspace.conf(), ingested);
    String events =
        SubmitTimes.tableIn(tables)
            .orElseThrow(
                () ->
                    new BadInputException(
                        name
                            + " has no task_events or instance_events table, where --arrivals finds the submit times. Copy the whole folder, or run ingest again."));
    StoredTables.requireWhole(workspace, ingested, events, name);
    return SubmitTimes.of(runs, tables, events);
  }
}
