package myrmex.jobs.thermal;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.TimeRange;
import myrmex.core.task.TaskGroup;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.engine.FileTask;
import myrmex.jobs.engine.TaskAttempt;
import myrmex.jobs.output.Summaries;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.thermal.Findings;
import myrmex.learning.thermal.InletEffect;
import myrmex.learning.thermal.Sensor;
import myrmex.learning.thermal.Telemetry;
import myrmex.learning.thermal.ThermalFit;
import myrmex.learning.thermal.ThermalModel;
import myrmex.report.thermal.FitResult;
import myrmex.report.thermal.ThermalChapter;
import org.apache.hadoop.fs.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code thermal fit} command. */
@Command(
    name = "fit",
    description =
        "Learns each server's power and CPU temperature from its load and inlet temperature.",
    footer = {"%nExample:", "  myrmex thermal fit --input telemetry --out room"})
public final class FitTool extends StageTool {
  static final StoredModel<ThermalModel> MODEL =
      new StoredModel<>(ThermalModel.FILE, "model.json", FitResult.COMMAND);
  private static final StoredModel<Findings> FINDINGS =
      new StoredModel<>(Findings.FILE, "findings.json", FitResult.COMMAND);

  @Option(
      names = "--input",
      required = true,
      paramLabel = "INGESTED",
      description =
          "A folder that ingest wrote, with series of cpu_pct, inlet_temp_c, power_w and cpu_temp_c.")
  private Path input;

  @Mixin private TimeRangeOptions times = new TimeRangeOptions();

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "Steps of the optimiser. Default: ${DEFAULT-VALUE}.")
  private int steps = 3000;

  @Mixin private SeedOption seed = new SeedOption();

  @Override
  protected Stage stage(Engine engine) {
    BadInputException.requireWithin("--steps", steps, 1, 1_000_000);
    TimeRange range = times.range();
    return workspace -> fit(range, workspace);
  }

  private FitResult fit(TimeRange range, Workspace workspace)
      throws IOException, InterruptedException {
    List<String> metrics = metricsToRead(range, workspace);
    workspace.progress("thermal fit: training");
    Path ingested = input.getFileSystem(workspace.conf()).makeQualified(input);
    ThermalFit fit =
        workspace
            .tasks()
            .mapWithFiles(
                TaskGroup.training(FitResult.COMMAND, 1),
                new FitTask(ingested, range, metrics, steps, seed.seed()))
            .get(0);
    MODEL.write(fit.model(), workspace);
    FINDINGS.write(fit.findings(), workspace);
    ThermalCsvs.writeFit(fit, workspace);
    return FitResult.of(
        workspace.nameOf(input),
        Summaries.saySynthetic(input, workspace.conf()),
        fit,
        steps,
        seed.seed());
  }

  /** Empty for a folder of a release that stored only the model. */
  static Optional<Findings> findings(Path modelFolder, Workspace workspace) throws IOException {
    return FINDINGS.isIn(modelFolder, workspace)
        ? Optional.of(FINDINGS.read(modelFolder, "--model", workspace))
        : Optional.empty();
  }

  /** {@link InletEffect#ASSUMED} for a folder without findings. */
  static InletEffect inletEffect(Path modelFolder, Workspace workspace) throws IOException {
    return findings(modelFolder, workspace)
        .map(findings -> findings.inlet().effect())
        .orElse(InletEffect.ASSUMED);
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
  private List<String> metricsToRead(TimeRange range, Workspace workspace) throws IOException {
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

  @Override
  protected List<Path> inputs() {
    return List.of(input);
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(
        new Chapter(FitResult.COMMAND, stored -> ThermalChapter.ofFit(stored.as(FitResult.class))));
  }
}
