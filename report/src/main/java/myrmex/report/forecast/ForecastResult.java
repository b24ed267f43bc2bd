package myrmex.report.forecast;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import myrmex.learning.cluster.Profiling;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Method;
import myrmex.learning.forecast.evaluation.Scores;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.TrainedNetwork;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.cluster.ShortCurves;
import org.jspecify.annotations.Nullable;

/**
 * What {@code forecast} measured on the test part. A summary of a model of format version 1 has no
 * scores of windows, and its default is the LSTM.
 *
 * @param lstmShares in the blend, at the leads 1, 2, 3 to 4, 5 to 8 and so on
 * @param mae of the predictions; the other scores are of the windows
 * @param epoch the one that the shared network is from
 * @param validationMae of the shared network
 * @param validationLoss of each method that could have been the default
 * @param capacity null unless the cluster of a job log was forecast
 * @param waiting null unless its waiting cores were forecast beside its running ones
 */
public record ForecastResult(
    List<String> inputs,
    boolean synthetic,
    String metric,
    @Nullable Method defaultMethod,
    @Nullable List<Double> lstmShares,
    @Nullable Map<Method, Double> mase,
    @Nullable Long masePoints,
    @Nullable Map<Method, Double> windowMae,
    @Nullable Double quantileLoss,
    @Nullable Double coverage,
    Map<Method, Double> mae,
    long points,
    long curves,
    Method best,
    @Nullable List<HorizonScore> horizons,
    List<ClusterScore> clusters,
    int epoch,
    double validationMae,
    @Nullable Map<Method, Double> validationLoss,
    @Nullable CapacityForecast capacity,
    @Nullable Waiting waiting,
    ShortCurves tooShort,
    @Nullable String note,
    long stepS,
    Tables tables,
    long seed,
    Settings settings)
    implements Result {
  public static final String COMMAND = "forecast";

  /** The scores so many steps ahead. */
  public record HorizonScore(
      int horizon,
      long points,
      Map<Method, Double> mase,
      Map<Method, Double> mae,
      double quantileLoss,
      double coverage) {}

  /**
   * The scores on one cluster.
   *
   * @param gain the share of the shared network's MASE that the cluster's own saves
   * @param epoch the one that its network is from; 0 if it uses the shared one
   * @param behaviour in words, for clusters by behaviour
   */
  public record ClusterScore(
      int cluster,
      @Nullable String behaviour,
      long curves,
      long points,
      Map<Method, Double> mae,
      @Nullable Map<Method, Double> mase,
      @Nullable Double quantileLoss,
      @Nullable Double coverage,
      @Nullable Double gain,
      int epoch) {}

  /**
   * The forecast of a cluster's waiting cores.
   *
   * @param meanAhead over the horizon
   * @param windowMae of each method
   */
  public record Waiting(double now, double meanAhead, Map<Method, Double> windowMae) {}

  /** The rows of each table. */
  public record Tables(long outlook, long predictions) {}

  /**
   * The options.
   *
   * @param from the earlier model that was gone on from
   */
  public record Settings(
      Design design,
      int epochs,
      double holdout,
      @Nullable Long testFrom,
      int horizon,
      double learningRate,
      double level,
      List<String> with,
      @Nullable String from,
      @Nullable Long since,
      @Nullable Long until) {}

  @Override
  public Method defaultMethod() {
    return Objects.requireNonNullElse(defaultMethod, Method.LSTM);
  }

  @Override
  public Map<Method, Double> mase() {
    return Objects.requireNonNullElse(mase, Map.of());
  }

  @Override
  public List<HorizonScore> horizons() {
    return Objects.requireNonNullElse(horizons, List.of());
  }

  public static ForecastResult of(
      List<String> inputs,
      boolean synthetic,
      ForecasterTraining.Models models,
      Scores scores,
      ShortCurves tooShort,
      long outlookRows,
      long seed,
      Settings settings) {
    DirectForecaster model = models.forecaster();
    Scores.Predictions predictions = scores.predictions();
    Scores.Windows windows = scores.windows();
    Map<Method, Double> rivals = new EnumMap<>(predictions.mae());
    rivals.remove(Method.DEFAULT);
    return new ForecastResult(
        inputs,
        synthetic,
        model.encoding().inputs().metric(),
        model.method(),
        model.choice().lstmShares(),
        windows.mase(),
        windows.scaledPoints(),
        windows.mae(),
        known(windows.quantileLoss()),
        known(windows.coverage()),
        predictions.mae(),
        predictions.points(),
        predictions.curves(),
        Collections.min(rivals.entrySet(), Map.Entry.comparingByValue()).getKey(),
        scores.byHorizon().entrySet().stream()
            .map(entry -> horizonScore(entry.getKey(), entry.getValue()))
            .toList(),
        scores.clusters().stream().map(cluster -> clusterScore(cluster, models, scores)).toList(),
        models.shared().bestEpoch(),
        models.shared().best().mae(),
        models.losses(),
        null,
        null,
        tooShort,
        noteOn(scores.kinds()),
        model.encoding().stepSeconds(),
        new Tables(outlookRows, predictions.points()),
        seed,
        settings);
  }

  private static HorizonScore horizonScore(int horizon, Scores.Windows own) {
    return new HorizonScore(
        horizon, own.points(), own.mase(), own.mae(), own.quantileLoss(), own.coverage());
  }

  private static ClusterScore clusterScore(
      int cluster, ForecasterTraining.Models models, Scores scores) {
    Scores.Predictions predictions = scores.predictionsOf(cluster);
    Scores.Windows windows = scores.windowsOf(cluster);
    List<Profiling.Behaviour> behaviours = models.forecaster().splitter().clusters().behaviours();
    TrainedNetwork own = models.byCluster().get(cluster);
    return new ClusterScore(
        cluster,
        behaviours.isEmpty() ? null : behaviours.get(cluster).description(),
        predictions.curves(),
        predictions.points(),
        predictions.mae(),
        windows.mase(),
        known(windows.quantileLoss()),
        known(windows.coverage()),
        known(gainOf(windows.mase())),
        own == null ? 0 : own.bestEpoch());
  }

  /** The share of the shared network's error that the clusters' own save; NaN if unknown. */
  static double gainOf(Map<Method, Double> errors) {
    return 1
        - errors.getOrDefault(Method.LSTM, Double.NaN)
            / errors.getOrDefault(Method.LSTM_SHARED, Double.NaN);
  }

  private static @Nullable Double known(double value) {
    return Double.isFinite(value) ? value : null;
  }

  /** The same, with what else was found of a job log's cluster. */
  public ForecastResult with(@Nullable CapacityForecast found, @Nullable Waiting queue) {
    return new ForecastResult(
        inputs,
        synthetic,
        metric,
        defaultMethod,
        lstmShares,
        mase,
        masePoints,
        windowMae,
        quantileLoss,
        coverage,
        mae,
        points,
        curves,
        best,
        horizons,
        clusters,
        epoch,
        validationMae,
        validationLoss,
        found,
        queue,
        tooShort,
        note,
        stepS,
        tables,
        seed,
        settings);
  }

  /** What a reader must know of errors on these kinds of series. */
  static @Nullable String noteOn(Set<String> kinds) {
    return kinds.contains("node")
        ? "a job log's node series are flat within a job, so they change only when a job starts or ends"
        : null;
  }

  @Override
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    new ForecastWords(this).describe(table);
  }
}
