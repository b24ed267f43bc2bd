package myrmex.jobs.schedule;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.Task;
import myrmex.core.BadInputException;
import myrmex.core.CsvOutput;
import myrmex.etl.FinishedRuns;
import myrmex.etl.FinishedRuns.Run;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;

/** The runs of an ingested trace that were scheduled after time 0 and then finished, on a fleet. */
record TraceBatch(
    Problem problem, List<Run> runs, NamedFleet fleet, String folder, boolean synthetic)
    implements Batch {
  /** The heap that one task takes in a search, with the islands in the same process. */
  private static final int BYTES_PER_TASK = 1500;

  /** Tables list their rows in an order that depends on the engine; a schedule must not. */
  private static final Comparator<Run> BY_KEY =
      Comparator.comparingLong(Run::jobId)
          .thenComparingInt(Run::taskIndex)
          .thenComparingInt(Run::run);

  /** Faults of the batch are blamed on {@code origin}: the folder, or the trace that fills it. */
  static TraceBatch read(Workspace workspace, Path ingested, Path origin, NamedFleet fleet)
      throws IOException {
    String folder = workspace.nameOf(origin);
    requireTaskRuns(workspace, ingested, folder, ingested.equals(origin));
    long limit = Runtime.getRuntime().maxMemory() / BYTES_PER_TASK;
    List<Run> runs = new ArrayList<>();
    FinishedRuns.read(
        workspace.conf(),
        ingested,
        run -> {
          if (runs.size() == limit) {
            throw new BadInputException(
                String.format(
                    Locale.ROOT,
                    "%s holds more than %,d finished runs, the limit with this heap. Raise -Xmx, or ingest fewer shards.",
                    folder,
                    limit));
          }
          runs.add(run);
        });
    if (runs.isEmpty()) {
      throw new BadInputException(
          folder
              + ": the batch is empty, since no run was scheduled after time 0 and then finished."
              + " Ingest more shards of task_events.");
    }
    runs.sort(BY_KEY);
    try {
      Problem problem = Problem.ofFleet(fleet.fleet(), runs.stream().map(RunTask::new).toList());
      return new TraceBatch(
          problem,
          runs,
          fleet,
          workspace.nameOf(ingested),
          Summary.saysSynthetic(ingested, workspace.conf()));
    } catch (BadInputException e) {
      throw new BadInputException(fleet.name() + ": " + e.getMessage(), e);
    }
  }

  private static void requireTaskRuns(
      Workspace workspace, Path ingested, String folder, boolean isOrigin) throws IOException {
    if (!ingested.getFileSystem(workspace.conf()).exists(ingested)) {
      throw new BadInputException(folder + " does not exist; check the path after --tasks.");
    }
    if (!FinishedRuns.existIn(workspace.conf(), ingested)) {
      throw new BadInputException(
          isOrigin
              ? folder
                  + " has no task_runs table. --tasks needs what ingest wrote for a trace with task_events;"
                  + " in the output of run, that is the ingest folder."
              : folder
                  + " has no task_events, so there is nothing to schedule. Add them, or use ingest alone.");
    }
  }

  @Override
  public Object machineName(int machine) {
    return fleet.fleet().nameOf(machine);
  }

  @Override
  public String timeUnit() {
    return " s";
  }

  @Override
  public void describe(Summary summary) {
    summary.put("inputs", List.of(folder, fleet.name())).put("synthetic", synthetic);
    if (synthetic) {
      summary.show("data", "synthetic");
    }
  }

  @Override
  public void writeAssignment(Schedule schedule, OutputStream out) throws IOException {
    try (CsvOutput csv =
        new CsvOutput(out, "task", "machine", "vm_type", "time_s", "job_id", "task_index", "run")) {
      for (int task = 0; task < runs.size(); task++) {
        Run run = runs.get(task);
        int vm = schedule.machineOf(task);
        csv.row(
            new RunTask(run).id(),
            machineName(vm),
            fleet.fleet().typeOf(vm).name(),
            problem.time(task, vm),
            run.jobId(),
            run.taskIndex(),
            run.run());
      }
    }
  }

  private record RunTask(Run run) implements Task {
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
  }
}
