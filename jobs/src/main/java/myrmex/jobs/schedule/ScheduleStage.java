package myrmex.jobs.schedule;

import java.io.IOException;
import myrmex.colony.Checkpoint;
import myrmex.colony.PriceSimulation;
import myrmex.colony.Problem;
import myrmex.colony.Scheduler;
import myrmex.colony.Solution;
import myrmex.colony.Timetable;
import myrmex.jobs.schedule.ScheduleReport.Figures;
import myrmex.jobs.stage.CheckpointFolder;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;

/** Reads a batch, schedules it, and writes the schedule with the prices that prove its gap. */
record ScheduleStage(Batch.Source source, SearchSettings settings) implements Stage {
  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    Batch batch = source.read(workspace);
    Problem problem = batch.problem();
    ScheduleReport report = new ScheduleReport(batch, settings);
    Solution solution = scheduler(workspace, report).solve(problem);

    Timetable timetable = Timetable.of(problem, solution.schedule());
    ScheduleFiles files = new ScheduleFiles(workspace, batch);
    files.writeAssignment("assignment.csv", timetable);
    files.writeMachines(solution);
    files.writeTaskPrices(solution);
    files.writeConvergence(solution);
    Summary summary =
        report.summary(
            solution, Figures.of(timetable), Figures.of(Timetable.of(problem, solution.minMin())));

    Double elasticity = settings.aims().elasticity();
    if (elasticity != null) {
      Timetable fixed =
          PriceSimulation.run(problem, Double.POSITIVE_INFINITY, settings.aims().deadline());
      Timetable elastic = PriceSimulation.run(problem, elasticity, settings.aims().deadline());
      files.writePrices(fixed, elastic);
      files.writeAssignment("elastic-assignment.csv", elastic);
      report.addPriceEffect(summary, Figures.of(fixed), Figures.of(elastic));
    }
    return summary;
  }

  private Scheduler scheduler(Workspace workspace, ScheduleReport report) throws IOException {
    CheckpointFolder<Checkpoint> checkpoints =
        new CheckpointFolder<>(workspace, Checkpoint::readFrom, Checkpoint::writeTo);
    Scheduler scheduler =
        settings
            .scheduler()
            .islands(new MapReduceIslands(workspace))
            .checkpoints(checkpoints::save)
            .listener(best -> workspace.progress(report.progressLine(best)));
    checkpoints
        .newest()
        .ifPresent(
            checkpoint -> {
              workspace.progress("schedule: resuming after round " + checkpoint.rounds());
              scheduler.resume(checkpoint);
            });
    return scheduler;
  }
}
