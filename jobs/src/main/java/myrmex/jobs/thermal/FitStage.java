package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.engine.NumberedTasks;
import myrmex.jobs.engine.Paths;
import myrmex.jobs.engine.TrainingBudget;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.thermal.Sensor;
import myrmex.learning.thermal.ThermalFit;
import myrmex.learning.thermal.ThermalModel;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Learns a room from telemetry, and scores the model beside linear fits. */
record FitStage(Path input, int steps, long seed) implements Stage {
  static final StoredModel<ThermalModel> MODEL =
      new StoredModel<>(ThermalModel.FILE, "model.json", "thermal fit");

  @Override
  public Summary run(Workspace workspace) throws IOException, InterruptedException {
    Curves curves = new Curves(input, "", TimeRange.ALL);
    requireSensors(curves, workspace);
    workspace.progress("thermal fit: training");
    Path result = workspace.fileSystem().makeQualified(new Path(workspace.scratch(), "fit"));
    Job job = workspace.engine().newJob("thermal fit");
    NumberedTasks.configure(job, 1);
    job.setMapperClass(FitMapper.class);
    job.setNumReduceTasks(0);
    job.setOutputFormatClass(NullOutputFormat.class);
    job.setSpeculativeExecution(false);
    TrainingBudget.giveMappers(job.getConfiguration());
    Path ingested = input.getFileSystem(workspace.conf()).makeQualified(input);
    FitMapper.ORDER.send(
        new FitMapper.Order(Paths.textOf(ingested), steps, seed, Paths.textOf(result)),
        job,
        workspace);
    workspace.engine().run(job);

    ThermalFit fit = FitMapper.RESULT.read(result, workspace.conf());
    MODEL.write(fit.model(), workspace);
    FitReport report = new FitReport(fit);
    report.writeFiles(workspace);
    return report
        .addTo(curves.summary("thermal fit", workspace, List.of()))
        .put("steps", steps)
        .put("seed", seed);
  }

  private void requireSensors(Curves curves, Workspace workspace) throws IOException {
    List<String> present;
    try {
      present = curves.open(workspace).metrics();
    } catch (NoCurvesException e) {
      throw new BadInputException(
          "%s holds no series. Run ingest --format series on telemetry with the columns %s."
              .formatted(workspace.nameOf(input), String.join(", ", Sensor.metrics())),
          e);
    }
    List<String> missing =
        Sensor.metrics().stream().filter(metric -> !present.contains(metric)).toList();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          "the series in %s lack %s; they have %s. If a column has another name, rename it with ingest --column."
              .formatted(
                  workspace.nameOf(input), String.join(", ", missing), String.join(", ", present)));
    }
  }
}
