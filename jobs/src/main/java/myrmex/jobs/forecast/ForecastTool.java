package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.etl.table.RecordTable;
import myrmex.gpu.Device;
import myrmex.jobs.cluster.ClusterSettings;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.CurveOptions;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Chapter;
import myrmex.jobs.stage.SeedOption;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.StageTool;
import myrmex.jobs.stage.StoredResult;
import myrmex.learning.Holdout;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.training.Training;
import myrmex.report.Section;
import myrmex.report.forecast.ForecastChapter;
import myrmex.report.forecast.ForecastResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code forecast} command. */
@Command(
    name = "forecast",
    description =
        "Trains an LSTM for each cluster of curves, and scores it beside simpler methods.",
    footer = {
      "%nExamples:",
      "  myrmex forecast --input tables --metric cpu_pct --out model",
      "  myrmex forecast --input pbs-tables --design classic --out classic"
    })
public final class ForecastTool extends StageTool {
  private static final String OWN_CLUSTERS = "clusters";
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
      names = "--holdout",
      paramLabel = "SHARE",
      description = "The share of each curve's end that is its test part. Default: 0.2.")
  private double holdout = ForecastSettings.DEFAULT_HOLDOUT;

  @Option(
      names = "--design",
      paramLabel = "NAME",
      description =
          "full, or classic: the last three steps of the metric and of cores. Default: full.")
  private Design design = Design.FULL;

  @Option(
      names = "--with",
      split = ",",
      paramLabel = "INPUT",
      description =
          "What else to forecast from: metrics, clock, group, user, rack, or none. Default: clock, and the CPU, memory and cores metrics.")
  private @Nullable List<String> with;

  @Option(
      names = "--epochs",
      paramLabel = "N",
      description = "The most passes over a training set. Default: 30.")
  private int epochs = ForecastSettings.DEFAULT_EPOCHS;

  @Option(
      names = "--learning-rate",
      paramLabel = "RATE",
      description = "The optimiser's step. Default: 0.0015.")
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
    ForecastSettings settings =
        new ForecastSettings(
            metric,
            design,
            with,
            new Holdout(holdout),
            new Training(epochs, learningRate, seed.seed()),
            outlook.request());
    return input.guarding(
        new ForecastStage(curves, settings, clusterSource(curves, settings)),
        ForecastResult.COMMAND);
  }

  private ForecastStage.ClusterSource clusterSource(Curves curves, ForecastSettings settings) {
    Path given = clusters;
    if (given != null) {
      if (k != null) {
        throw new BadInputException("--clusters brings its own number of clusters; leave out --k.");
      }
      return workspace -> given;
    }
    ClusterSettings clustering =
        ClusterSettings.forForecast(metric, k, new Holdout(holdout), seed.seed(), device);
    return workspace -> {
      // The test part is cut from the points of the forecast's metric, which the design may choose.
      String chosen = settings.inputs(curves.open(workspace)).metric();
      workspace.runStage(OWN_CLUSTERS, new ClusterStage(curves, clustering.withMetric(chosen)));
      return workspace.folderOf(OWN_CLUSTERS);
    };
  }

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
    List<ForecastChapter.Point> points = new ArrayList<>();
    new RecordTable<>(Prediction.TABLE.name(), ForecastChapter.Point.class)
        .scan(stored.tables(), MOST_REPORTED_ROWS, points::add);
    return ForecastChapter.of(result, points);
  }
}
