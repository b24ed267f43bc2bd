package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import myrmex.colony.Task;
import myrmex.core.BadInputException;
import myrmex.etl.FinishedRuns;
import myrmex.etl.FinishedRuns.Run;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** The runs of an ingested trace that were scheduled after time 0 and then finished. */
final class TraceTasks {
  /** Tables list their rows in an order that depends on the engine; a schedule must not. */
  private static final Comparator<Run> BY_KEY =
      Comparator.comparingLong(Run::jobId)
          .thenComparingInt(Run::taskIndex)
          .thenComparingInt(Run::run);

  private TraceTasks() {}

  /** Faults of the batch are blamed on {@code origin}: the folder, or the trace that fills it. */
  static FleetBatch read(Workspace workspace, Path ingested, Path origin, NamedFleet fleet)
      throws IOException {
    String name = workspace.nameOf(origin);
    if (!FinishedRuns.existIn(workspace.conf(), ingested)) {
      throw new BadInputException(
          ingested.equals(origin)
              ? name
                  + " has no task_runs table. --tasks needs the folder that holds task_runs/,"
                  + " which ingest writes for a trace with task_events; in the output of run, that is ingest/."
              : name
                  + " has no task_events, so there is nothing to schedule. Add them, or use ingest alone.");
    }
    requireWholeTable(workspace, ingested, name);
    List<Run> runs = new ArrayList<>();
    FinishedRuns.read(
        workspace.conf(),
        ingested,
        run -> {
          FleetBatch.requireRoom(runs.size(), 0, name);
          runs.add(run);
        });
    if (runs.isEmpty()) {
      throw new BadInputException(
          name
              + ": the batch is empty, since no run was scheduled after time 0 and then finished."
              + " Ingest more shards of task_events.");
    }
    runs.sort(BY_KEY);
    return FleetBatch.of(
        runs.stream().map(TraceTasks::task).toList(),
        fleet,
        new FleetBatch.Origin(
            workspace.nameOf(ingested),
            Summary.saysSynthetic(ingested, workspace.conf()),
            List.of("job_id", "task_index", "run"),
            task ->
                List.of(runs.get(task).jobId(), runs.get(task).taskIndex(), runs.get(task).run()),
            List.of()));
  }

  private static void requireWholeTable(Workspace workspace, Path ingested, String name)
      throws IOException {
    long found = FinishedRuns.rowsOfTable(workspace.conf(), ingested);
    long written =
        Summary.storedCount(ingested, "/tables/task_runs", workspace.conf()).orElse(found);
    if (found != written) {
      throw new BadInputException(
          "%s/task_runs has %d rows, but ingest wrote %d. Copy the folder again, or run ingest again."
              .formatted(name, found, written));
    }
  }

  private static Task task(Run run) {
    String id = "j" + run.jobId() + "-t" + run.taskIndex() + "-r" + run.run();
    return Task.of(id, run.durationMicros() / 1e6, run.cpuRequest(), run.memoryRequest());
  }
}
