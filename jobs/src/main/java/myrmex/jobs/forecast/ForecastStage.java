package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.cluster.ClusterStage;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.StoredModel;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.engine.Engine;
import myrmex.jobs.stage.Stage;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.evaluation.Scores;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.Features;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.Start;
import myrmex.report.forecast.ForecastResult;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Trains a network for each cluster, and scores it beside simpler methods on the end of each curve.
 */
public record ForecastStage(Curves curves, ForecastSettings settings, ClusterSource source)
    implements Stage {
  public static final StoredModel<Forecaster> MODEL =
      new StoredModel<>(Forecaster.FILE, "models/forecaster.json", ForecastResult.COMMAND);

  /** A round keeps every core busy, but a killed run loses little with it. */
  private static final int NETWORKS_PER_CORE = 4;

  /** Each task holds the training sets of its whole round. */
  private static final int MOST_NETWORKS_PER_ROUND = 16;

  /**
   * What is settled before the training.
   *
   * @param table with the splitter's metrics
   * @param clustered the folder of the clusters; null if they are the earlier model's
   */
  private record Setup(
      CurveTable table,
      CurveSplitter splitter,
      @Nullable Path clustered,
      @Nullable EarlierModel earlier,
      Survey survey) {}

  @Override
  public ForecastResult run(Workspace workspace) throws IOException, InterruptedException {
    CurveTable all = curves.open(workspace);
    settings.horizon().requireWithin(all, settings);
    Setup setup = setUp(all, workspace);
    EarlierModel earlier = setup.earlier();
    Inputs inputs = setup.splitter().inputs();
    ForecastRow.Request request =
        new ForecastRow.Request(
            settings.horizon().stepsFor(all, earlier == null ? null : earlier.model()),
            settings.level());
    ForecasterTraining.Models models = train(setup, request.horizon(), workspace);
    MODEL.write(models.forecaster(), workspace);

    workspace.progress("forecast: scoring the test part");
    Scores scores = new Scores();
    ScorePass pass =
        new ScorePass(models.forecaster(), setup.survey().peers(), seenBy(earlier), request);
    TallyJob.run(workspace, "forecast, test", setup.table(), curves.kind(), pass, scores::take);
    if (scores.clusters().isEmpty()) {
      throw new BadInputException(
          "no curve has a point of %s from --test-from on, with %d before it. Give an earlier time."
              .formatted(inputs.metric(), CurveSplitter.FEWEST_POINTS));
    }
    TallyJob.keepTables(workspace);
    ForecastFiles.writeScores(scores, workspace);
    ForecastFiles.writeLearningCurves(models, workspace);
    return ForecastResult.of(
        curves.inputs(workspace, Stream.ofNullable(setup.clustered()).toArray(Path[]::new)),
        curves.isSynthetic(workspace),
        models,
        scores,
        TooShort.summarize(workspace),
        workspace.tables().rows(ForecastRow.OF_FORECAST.name()),
        settings.training().seed(),
        new ForecastResult.Settings(
            inputs.design(),
            settings.training().epochs(),
            settings.holdout().share(),
            settings.testFrom(),
            request.horizon(),
            settings.training().learningRate(),
            request.level(),
            InputChoice.namesOf(inputs),
            earlier == null ? null : earlier.name(),
            curves.since(),
            curves.until()));
  }

  private static SeenTimes seenBy(@Nullable EarlierModel earlier) {
    return earlier == null ? SeenTimes.NONE : earlier.seen();
  }

  private Setup setUp(CurveTable all, Workspace workspace)
      throws IOException, InterruptedException {
    ForecastSettings.From from = settings.from();
    if (from != null) {
      try {
        EarlierModel earlier = EarlierModel.read(from.folder(), settings.inputs(), all, workspace);
        Setup setup = setUp(all, earlier.inputs(), earlier, workspace);
        earlier.refuseLeak(setup.survey());
        return setup;
      } catch (BadInputException unfit) {
        if (!from.orAnew()) {
          throw unfit;
        }
        workspace.progress("forecast: training anew, since " + unfit.getMessage());
      }
    }
    return setUp(all, settings.inputs().in(all), null, workspace);
  }

  private Setup setUp(
      CurveTable all, Inputs inputs, @Nullable EarlierModel earlier, Workspace workspace)
      throws IOException, InterruptedException {
    Path clustered = null;
    Clusters clusters;
    String name;
    if (earlier != null && !source.isChosen()) {
      clusters = earlier.model().splitter().clusters();
      name = earlier.name();
    } else {
      clustered = source.folder(curves, settings, inputs.metric(), workspace);
      clusters = ClusterStage.read(clustered, "--clusters", workspace);
      name = workspace.nameOf(clustered);
    }
    CurveSplitter splitter =
        new CurveSplitter(inputs, settings.holdout(), settings.testFrom(), clusters);
    CurveTable table = ProjectedLoad.tableFor(splitter, all, curves, name, workspace);
    Survey survey = Survey.of(splitter, seenBy(earlier), table, curves.kind(), workspace);
    return new Setup(table, splitter, clustered, earlier, survey);
  }

  private ForecasterTraining.Models train(Setup setup, int horizon, Workspace workspace)
      throws IOException, InterruptedException {
    CurveSplitter splitter = setup.splitter();
    TrainingTables sets =
        TrainingTables.draw(
            TrainingCandidates.of(
                splitter, setup.survey().knownPeers(), setup.clustered(), workspace),
            setup.table(),
            curves.kind(),
            settings.training().seed(),
            workspace);
    if (!sets.has(ForecasterTraining.SHARED)) {
      throw curves.tooShort(
          CurveSplitter.FEWEST_POINTS, splitter.inputs().metric(), settings.holdout());
    }
    List<Curve> shared = sets.load(ForecasterTraining.SHARED);
    int fitted =
        shared.stream()
            .mapToInt(piece -> piece.slice(0, CurveSplitter.VALIDATION.known(piece.size())).span())
            .max()
            .orElseThrow();
    settings.horizon().requireTrainable(fitted);
    EarlierModel earlier = setup.earlier();
    Engine engine = workspace.engine();
    return new ForecasterTraining(
            new ForecasterTraining.Plan(
                splitter,
                Features.of(Encoding.of(splitter.inputs(), shared), fitted, horizon),
                settings.training(),
                earlier == null ? Start.NOTHING : Start.of(earlier.model()),
                shared),
            sets,
            workspace.tasks(),
            engine.isEmbedded()
                ? Math.min(MOST_NETWORKS_PER_ROUND, NETWORKS_PER_CORE * engine.embeddedSlots())
                : MOST_NETWORKS_PER_ROUND,
            line -> workspace.progress("forecast: " + line))
        .train(TrainingCheckpoints.open(workspace));
  }
}
