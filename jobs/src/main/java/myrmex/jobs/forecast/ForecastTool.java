package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.schema.SeriesKind;
import myrmex.etl.table.RecordTable;
import myrmex.gpu.Device;
import myrmex.jobs.cluster.ClusterSettings;
import myrmex.jobs.curves.CurveOptions;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.joblog.LogOptions;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.StoredResult;
import myrmex.jobs.stage.TimeRangeOptions;
import myrmex.learning.Holdout;
import myrmex.learning.cluster.Basis;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.training.Training;
import myrmex.report.Section;
import myrmex.report.forecast.ForecastChapter;
import myrmex.report.forecast.ForecastResult;
import myrmex.report.forecast.TestCurves;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code forecast} command. */
@Command(
    name = "forecast",
    description =
        "Trains LSTMs to forecast curves many steps ahead, and scores them beside simpler methods.",
    footer = {
      "%nExamples:",
      "  myrmex forecast --input tables --metric cpu_pct --out model",
      "  myrmex forecast --input tables --horizon 48 --test-from 2026-06-25 --out tested",
      "  myrmex forecast --input tables --from model --overwrite --out model",
      "  myrmex forecast --input log-tables --kind cluster --out load"
    })
public final class ForecastTool extends StageTool {
  private static final int MOST_REPORTED_ROWS = 300_000;

  @Mixin private CurveOptions input;

  @Option(
      names = "--metric",
      paramLabel = "M",
      description = "The metric to forecast. Default: cpu_pct or cpu; cores for a job log.")
  private @Nullable String metric;

  @Option(
      names = "--clusters",
      paramLabel = "DIR",
      description = "The output of cluster --holdout 0.2. Default: cluster the curves first.")
  private @Nullable Path clusters;

  @Option(
      names = "--k",
      paramLabel = "N",
      description = "Without --clusters: how many clusters. Default: chosen on a sample.")
  private @Nullable Integer k;

  @Option(
      names = "--cluster-by",
      paramLabel = "NAME",
      description = "Without --clusters: ${COMPLETION-CANDIDATES}. Default: behaviour.")
  private @Nullable Basis basis;

  @Option(
      names = "--test-from",
      paramLabel = "TIME",
      description =
          "Train on what lies before this time, and score windows of --horizon steps from it on.")
  private @Nullable String testFrom;

  @Option(
      names = "--from",
      paramLabel = "MODEL",
      description = "Go on from the output of an earlier forecast, which may be --out itself.")
  private @Nullable Path from;

  @Option(
      names = "--or-anew",
      description = "With --from: train from nothing if that model is missing or does not fit.")
  private boolean orAnew;

  @Option(
      names = "--cores",
      paramLabel = "N",
      description = "With --kind cluster: its cores, or auto to infer them. Default: auto.")
  private String cores = "auto";

  @Option(
      names = "--holdout",
      paramLabel = "SHARE",
      description = "The share of each curve's end that is its test part. Default: 0.2.")
  private double holdout = ForecastSettings.DEFAULT_HOLDOUT;

  @Option(
      names = "--design",
      paramLabel = "NAME",
      description =
          "full, or classic: the last three steps of the metric and of cores. Default: full.")
  private @Nullable Design design;

  @Option(
      names = "--with",
      split = ",",
      paramLabel = "INPUT",
      description =
          "What else to forecast from: metrics, clock, peers, jobs, group, user, rack, or none. Default: clock, the CPU, memory and cores metrics, peers for curves in groups, and jobs for a job log's load.")
  private @Nullable List<String> with;

  @Option(names = "--epochs", paramLabel = "N", description = "How long to train. Default: 10.")
  private int epochs = ForecastSettings.DEFAULT_EPOCHS;

  @Option(
      names = "--learning-rate",
      paramLabel = "RATE",
      description = "The optimiser's step. Default: 0.008.")
  private double learningRate = Training.USUAL_RATE;

  @Mixin private HorizonOptions outlook = new HorizonOptions();

  @Mixin private SeedOption seed;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description =
          "Where the curves are clustered: ${COMPLETION-CANDIDATES}. Networks train on the CPU. Default: auto.")
  private Device device = Device.AUTO;

  @Override
  protected Stage stage(Engine engine) {
    Curves curves = input.curves();
    if (testFrom != null && isGiven("--holdout")) {
      throw new BadInputException(
          "--test-from and --holdout each set the test part; give only one of them.");
    }
    if (orAnew && from == null) {
      throw new BadInputException("--or-anew goes with --from MODEL.");
    }
    ForecastSettings settings =
        new ForecastSettings(
            new InputChoice(metric, design, with),
            new Holdout(holdout),
            testFrom == null ? null : TimeRangeOptions.firstSecond("--test-from", testFrom),
            new Training(epochs, learningRate, seed.seed()),
            outlook.horizon(),
            outlook.level(),
            from == null ? null : new ForecastSettings.From(from, orAnew));
    ClusterSource source = clusterSource(settings);
    OptionalLong size = LogOptions.of("--cores", cores, false).cores();
    return input.guarding(
        workspace -> {
          ForecastStage stage = new ForecastStage(curves.orCluster(workspace), settings, source);
          if (stage.curves().kind().equals(SeriesKind.CLUSTER.toString())) {
            return new LoadForecastStage(stage, size).run(workspace);
          }
          if (size.isPresent()) {
            throw new BadInputException(
                "--cores is for the load of a job log; give --kind cluster.");
          }
          return stage.run(workspace);
        },
        ForecastResult.COMMAND);
  }

  private ClusterSource clusterSource(ForecastSettings settings) {
    boolean chosen = k != null || basis != null;
    if (clusters != null) {
      if (chosen) {
        throw new BadInputException(
            "--clusters brings its own clusters; leave out "
                + (k == null ? "--cluster-by." : "--k."));
      }
      return new ClusterSource.Stored(clusters);
    }
    ClusterSettings usual =
        ClusterSettings.forForecast(metric, k, settings.holdout(), seed.seed(), device);
    return new ClusterSource.Own(usual.withBasis(basis == null ? Basis.BEHAVIOUR : basis), chosen);
  }

  /** The earlier model is not among them: it is read first, and may then be replaced. */
  @Override
  protected List<Path> inputs() {
    return Stream.concat(Stream.of(input.curves().ingested()), Stream.ofNullable(clusters))
        .toList();
  }

  @Override
  public List<Chapter> chapters() {
    return List.of(new Chapter(ForecastResult.COMMAND, ForecastTool::chapterOf));
  }

  private static Section chapterOf(StoredResult stored) throws IOException {
    ForecastResult result = stored.as(ForecastResult.class);
    List<TestCurves.Point> points = new ArrayList<>();
    new RecordTable<>(Prediction.TABLE.name(), TestCurves.Point.class)
        .scan(stored.tables(), MOST_REPORTED_ROWS, points::add);
    return ForecastChapter.of(result, points);
  }
}
