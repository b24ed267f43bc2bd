package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.core.task.TaskGroup;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.engine.FileTask;
import myrmex.jobs.engine.TaskAttempt;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.thermal.Sensor;
import myrmex.learning.thermal.Telemetry;
import myrmex.learning.thermal.ThermalFit;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.thermal.FitResult;
import org.apache.hadoop.fs.Path;

/** Learns a room from telemetry, and scores the model beside linear fits. */
record FitStage(Path input, TimeRange range, int steps, long seed) implements Stage {
  static final StoredModel<ThermalModel> MODEL =
      new StoredModel<>(ThermalModel.FILE, "model.json", FitResult.COMMAND);

  @Override
  public FitResult run(Workspace workspace) throws IOException, InterruptedException {
    List<String> metrics = metricsToRead(workspace);
    workspace.progress("thermal fit: training");
    Path ingested = input.getFileSystem(workspace.conf()).makeQualified(input);
    ThermalFit fit =
        workspace
            .tasks()
            .mapWithFiles(
                TaskGroup.training(FitResult.COMMAND, 1),
                new FitTask(ingested, range, metrics, steps, seed))
            .get(0);
    MODEL.write(fit.model(), workspace);
    ThermalCsvs.writeFit(fit, workspace);
    return FitResult.of(
        workspace.nameOf(input), Summaries.saySynthetic(input, workspace.conf()), fit, steps, seed);
  }

  /** Streams the telemetry, and holds only a bounded sample of it. */
  private record FitTask(Path ingested, TimeRange range, List<String> metrics, int steps, long seed)
      implements FileTask<ThermalFit> {
    @Override
    public ThermalFit run(int index, TaskAttempt attempt) throws IOException {
      Dataset tables = new Dataset(attempt.conf(), ingested, range);
      CurveTable telemetry = CurveTable.in(tables, CurveTable.SERIES).orElseThrow().select(metrics);
      return ThermalFit.of(telemetry::scan, steps, seed);
    }
  }

  /** Refuses series that lack a sensor. */
  private List<String> metricsToRead(Workspace workspace) throws IOException {
    List<String> present;
    try {
      present = new Curves(input, "", range).open(workspace).metrics();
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

    return Stream.concat(
            Sensor.metrics().stream(), Stream.of(Telemetry.CORES).filter(present::contains))
        .toList();
  }
}
