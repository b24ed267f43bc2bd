package myrmex.jobs.schedule;

import java.io.IOException;
import myrmex.colony.Budget;
import myrmex.colony.Checkpoint;
import myrmex.colony.Goal;
import myrmex.colony.PriceSimulation;
import myrmex.colony.Scheduler;
import myrmex.colony.TimelineSolution;
import myrmex.colony.Timetable;
import myrmex.colony.Workload;
import myrmex.colony.batch.Batch;
import myrmex.colony.rounds.ColonyKind;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.report.Result;
import myrmex.report.Skipped;
import myrmex.report.schedule.ScheduleConsole;
import myrmex.report.schedule.ScheduleResult;
import myrmex.report.schedule.ScheduleResult.ElasticPrices;
import org.jspecify.annotations.Nullable;

/** Reads a batch, schedules it, and writes the schedule with what proves its gap. */
record ScheduleStage(Source source, SearchSettings settings) implements Stage {
  @FunctionalInterface
  interface Source {
    /** With {@code exclusive}, a VM runs one task at a time. */
    Batch read(Workspace workspace, boolean exclusive)
        throws IOException, TraceTasks.NoBatchException;
  }

  /** A batch, and what follows from it and the options. */
  private record Job(Batch batch, Workload workload, boolean exclusive) {}

  @Override
  public Result run(Workspace workspace) throws IOException, InterruptedException {
    CheckpointFolder<Checkpoint> checkpoints =
        new CheckpointFolder<>(workspace, Checkpoint::readFrom, Checkpoint::writeTo);
    Checkpoint resumed = checkpoints.newest().orElse(null);
    try {
      Job job = read(workspace, settings.exclusive());
      if (resumed != null && resumed.isOfAssignment() && !job.exclusive && !isAssignment(job)) {
        workspace.progress("schedule: the search began with one task at a time, and goes on so");
        job = read(workspace, true);
      }
      return schedule(workspace, job, checkpoints, resumed);
    } catch (TraceTasks.NoBatchException e) {
      return new Skipped("schedule", String.valueOf(e.getMessage()));
    }
  }

  private Job read(Workspace workspace, boolean exclusive)
      throws IOException, TraceTasks.NoBatchException {
    Batch batch = source.read(workspace, exclusive);
    return new Job(batch, batch.workload(), exclusive);
  }

  private boolean isAssignment(Job job) {
    return ColonyKind.isAssignment(job.workload, settings.objective().goal());
  }

  private ScheduleResult schedule(
      Workspace workspace,
      Job job,
      CheckpointFolder<Checkpoint> checkpoints,
      @Nullable Checkpoint resumed)
      throws IOException, InterruptedException {
    Batch batch = job.batch;
    Budget budget = settings.budgetFor(job.workload, workspace.engine());
    ScheduleResult.Settings recorded = settings.recorded(budget, job.exclusive);
    Scheduler scheduler =
        settings
            .scheduler(budget)
            .islands(workspace.tasks())
            .checkpoints(checkpoints)
            .timelineListener(
                best -> workspace.progress(ScheduleConsole.progressLine(batch, recorded, best)));
    if (resumed != null) {
      workspace.progress("schedule: resuming after round " + resumed.rounds());
      scheduler.resume(resumed);
    }
    CheckedFile checked =
        settings.check() == null
            ? null
            : CheckedFile.read(workspace, settings.check(), batch, job.workload);
    if (checked != null) {
      scheduler.algorithm((workload, goal, seed, time) -> checked.timeline());
    } else if (settings.own() != null) {
      scheduler.algorithm(settings.own().on(batch));
    }
    TimelineSolution solution = scheduler.solve(job.workload);

    ScheduleFiles files = new ScheduleFiles(workspace, batch, solution);
    files.writeAssignment("assignment.csv", solution.timetable());
    files.writeMachines();
    files.writeTaskPrices();
    files.writeConvergence();
    return ScheduleResult.of(
        batch,
        solution,
        settings.seed(),
        recorded,
        checked == null ? null : checked.how(),
        simulatePrices(job.workload, files),
        new RentalFiles(workspace, batch, solution).write(scheduler));
  }

  private @Nullable ElasticPrices simulatePrices(Workload workload, ScheduleFiles files)
      throws IOException {
    Double elasticity = settings.objective().elasticity();
    if (elasticity == null) {
      return null;
    }
    Goal goal = settings.objective().goal();
    Timetable fixed = PriceSimulation.run(workload, Double.POSITIVE_INFINITY, goal);
    Timetable elastic = PriceSimulation.run(workload, elasticity, goal);
    files.writePrices(fixed, elastic);
    files.writeAssignment("elastic-assignment.csv", elastic);
    return ElasticPrices.of(fixed, elastic, workload);
  }
}
