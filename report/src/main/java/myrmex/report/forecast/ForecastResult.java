package myrmex.report.forecast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import myrmex.learning.forecast.evaluation.Method;
import myrmex.learning.forecast.evaluation.Scores;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.Training;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import myrmex.report.cluster.ShortCurves;
import org.jspecify.annotations.Nullable;

/**
 * What {@code forecast} measured on the test part.
 *
 * @param epoch the one that the shared network is from
 * @param validationMae of the shared network
 */
public record ForecastResult(
    List<String> inputs,
    boolean synthetic,
    String metric,
    Map<Method, Double> mae,
    long points,
    long curves,
    Method best,
    List<ClusterScore> clusters,
    int epoch,
    double validationMae,
    ShortCurves tooShort,
    @Nullable String note,
    long stepS,
    Tables tables,
    long seed,
    Settings settings)
    implements Result {
  public static final String COMMAND = "forecast";

  /** The errors on one cluster, and the epoch that its network is from. */
  public record ClusterScore(
      int cluster, long curves, long points, Map<Method, Double> mae, int epoch) {}

  /** The rows of each table. */
  public record Tables(long outlook, long predictions) {}

  /** The options. */
  public record Settings(
      Design design,
      int epochs,
      double holdout,
      int horizon,
      double learningRate,
      double level,
      List<String> with,
      @Nullable Long since,
      @Nullable Long until) {}

  public static ForecastResult of(
      List<String> inputs,
      boolean synthetic,
      ForecasterTraining.Models models,
      Scores scores,
      ShortCurves tooShort,
      long seed,
      Settings settings) {
    Scores.Score overall = scores.overall();
    List<ClusterScore> clusters = new ArrayList<>();
    scores
        .byCluster()
        .forEach(
            (cluster, score) ->
                clusters.add(
                    new ClusterScore(
                        cluster,
                        score.curves(),
                        score.points(),
                        score.mae(),
                        Objects.requireNonNull(models.byCluster().get(cluster)).bestEpoch())));
    Encoding encoding = models.forecaster().encoding();
    Training.Result shared = models.shared();
    return new ForecastResult(
        inputs,
        synthetic,
        encoding.inputs().metric(),
        overall.mae(),
        overall.points(),
        overall.curves(),
        Collections.min(overall.mae().entrySet(), Map.Entry.comparingByValue()).getKey(),
        clusters,
        shared.bestEpoch(),
        shared.errors()[shared.bestEpoch()],
        tooShort,
        noteOn(scores.kinds()),
        encoding.stepSeconds(),
        new Tables(overall.curves() * settings.horizon(), overall.points()),
        seed,
        settings);
  }

  /** What a reader must know of errors on these kinds of series. */
  static @Nullable String noteOn(Set<String> kinds) {
    return kinds.contains("node")
        ? "a job log's node series are flat within a job, so they change only when a job starts or ends"
        : null;
  }

  /** NaN for a method that the design does not have. */
  double maeOf(Method method) {
    return mae.getOrDefault(method, Double.NaN);
  }

  /** The method with the least error among those that are not networks. */
  Method bestBaseline() {
    return mae.keySet().stream()
        .filter(method -> !method.isNetwork())
        .min(Comparator.comparingDouble(this::maeOf))
        .orElse(Method.PERSISTENCE);
  }

  @Override
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("metric", metric)
        .row(
            "curves",
            String.format(
                Locale.ROOT, "%,d, in %s", curves, Words.count(clusters.size(), "cluster")));
    tooShort.describe(table);
    table
        .row("test points", points)
        .row("mean absolute error", "one step ahead; by cluster in errors.csv");
    mae.forEach(
        (method, error) ->
            table.row("  " + method, Words.precise(error) + (method == best ? "  (best)" : "")));
    table.row("verdict", verdict()).row("note", note);
  }

  private String verdict() {
    Method baseline = bestBaseline();
    return maeOf(Method.LSTM) < maeOf(baseline)
        ? String.format(
            Locale.ROOT,
            "lstm is %.1f%% under %s, the best of the simpler methods",
            100 * (1 - maeOf(Method.LSTM) / maeOf(baseline)),
            baseline)
        : "lstm does not beat " + baseline + " here";
  }
}
