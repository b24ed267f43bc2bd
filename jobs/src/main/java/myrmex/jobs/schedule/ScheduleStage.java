package myrmex.jobs.schedule;

import java.io.IOException;
import java.util.Objects;
import myrmex.colony.Checkpoint;
import myrmex.colony.PriceSimulation;
import myrmex.colony.Problem;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;
import myrmex.colony.Timetable;
import myrmex.colony.batch.Batch;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.report.schedule.ScheduleConsole;
import myrmex.report.schedule.ScheduleResult;
import myrmex.report.schedule.ScheduleResult.ElasticPrices;
import org.jspecify.annotations.Nullable;

/** Reads a batch, schedules it, and writes the schedule with the prices that prove its gap. */
record ScheduleStage(Source source, SearchSettings settings) implements Stage {
  @FunctionalInterface
  interface Source {
    Batch read(Workspace workspace) throws IOException;
  }

  @Override
  public ScheduleResult run(Workspace workspace) throws IOException, InterruptedException {
    Batch batch = source.read(workspace);
    Problem problem = batch.problem();
    Solution solution = scheduler(workspace, batch).solve(problem);

    Timetable timetable = Timetable.of(problem, solution.schedule());
    ScheduleFiles files = new ScheduleFiles(workspace, batch);
    files.writeAssignment("assignment.csv", timetable);
    files.writeMachines(solution);
    files.writeTaskPrices(solution);
    files.writeConvergence(solution);
    return ScheduleResult.of(
        batch,
        solution,
        timetable,
        settings.seed(),
        settings.recorded(),
        simulatePrices(problem, files));
  }

  private Scheduler scheduler(Workspace workspace, Batch batch) throws IOException {
    CheckpointFolder<Checkpoint> checkpoints =
        new CheckpointFolder<>(workspace, Checkpoint::readFrom, Checkpoint::writeTo);
    Scheduler scheduler =
        settings
            .scheduler()
            .islands(workspace.tasks())
            .checkpoints(checkpoints)
            .listener(
                best ->
                    workspace.progress(
                        ScheduleConsole.progressLine(batch, settings.recorded(), best)));
    checkpoints
        .newest()
        .ifPresent(
            checkpoint -> {
              workspace.progress("schedule: resuming after round " + checkpoint.rounds());
              scheduler.resume(checkpoint);
            });
    return scheduler;
  }

  private @Nullable ElasticPrices simulatePrices(Problem problem, ScheduleFiles files)
      throws IOException {
    Double elasticity = settings.objective().elasticity();
    if (elasticity == null) {
      return null;
    }
    double deadline =
        Objects.requireNonNullElse(settings.objective().deadline(), Double.POSITIVE_INFINITY);
    Timetable fixed = PriceSimulation.run(problem, Double.POSITIVE_INFINITY, deadline);
    Timetable elastic = PriceSimulation.run(problem, elasticity, deadline);
    files.writePrices(fixed, elastic);
    files.writeAssignment("elastic-assignment.csv", elastic);
    return ElasticPrices.of(fixed, elastic);
  }
}
