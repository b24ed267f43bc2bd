package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.etl.schema.SeriesKind;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.stage.Summary;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.Method;
import myrmex.learning.forecast.Training;

/** The CSV files and the summary of the forecast stage. */
record ForecastReport(
    Workspace workspace,
    Scores scores,
    Training.Result shared,
    Map<Integer, Training.Result> networks) {
  private record ClusterScore(
      int cluster, long curves, long points, Map<String, Double> mae, int epoch) {}

  void writeFiles() throws IOException {
    List<String> header = new ArrayList<>(List.of("cluster", "curves", "points"));
    scores.methods().forEach(method -> header.add(method.toString()));
    try (CsvOutput errors = workspace.createCsv("errors.csv", header);
        CsvOutput learning =
            workspace.createCsv("learning.csv", List.of("network", "epoch", "validation_mae"))) {
      addErrors(errors, "all", scores.overall());
      scores.byCluster().forEach((cluster, score) -> addErrors(errors, cluster, score));
      addEpochs(learning, TrainingOffers.SHARED, shared);
      networks.forEach(
          (cluster, result) -> addEpochs(learning, TrainingOffers.setOf(cluster), result));
    }
  }

  private static void addErrors(CsvOutput csv, Object cluster, Scores.Score score) {
    csv.row(
        Stream.<Object>concat(
                Stream.of(cluster, score.curves(), score.points()), score.mae().values().stream())
            .toArray());
  }

  private static void addEpochs(CsvOutput csv, String network, Training.Result result) {
    for (int epoch = 0; epoch < result.errors().length; epoch++) {
      csv.row(network, epoch, result.errors()[epoch]);
    }
  }

  Summary addTo(Summary summary, String metric) throws IOException {
    Scores.Score overall = scores.overall();
    Method best =
        scores.methods().stream().min(Comparator.comparingDouble(overall::of)).orElseThrow();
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
                        Objects.requireNonNull(networks.get(cluster)).bestEpoch())));
    summary
        .put("metric", metric)
        .put("mae", overall.mae())
        .put("points", overall.points())
        .put("curves", overall.curves())
        .put("best", best.toString())
        .put("clusters", clusters)
        .put("epoch", shared.bestEpoch())
        .put("validation_mae", shared.errors()[shared.bestEpoch()])
        .show("metric", metric)
        .show(
            "curves",
            String.format(
                Locale.ROOT,
                "%,d, in %d %s",
                overall.curves(),
                clusters.size(),
                clusters.size() == 1 ? "cluster" : "clusters"));
    TooShort.report(workspace, summary);
    summary
        .show("test points", overall.points())
        .show("mean absolute error", "one step ahead; by cluster in errors.csv");
    for (Method method : scores.methods()) {
      summary.show(
          "  " + method, Summary.figure(overall.of(method)) + (method == best ? "  (best)" : ""));
    }
    Method rival =
        scores.methods().stream()
            .filter(method -> method != Method.LSTM && method != Method.LSTM_SHARED)
            .min(Comparator.comparingDouble(overall::of))
            .orElseThrow();
    summary.show("verdict", verdict(overall.of(Method.LSTM), overall.of(rival), rival));
    return noteKinds(summary, scores.kinds());
  }

  private static String verdict(double own, double other, Method rival) {
    return own < other
        ? String.format(
            Locale.ROOT,
            "lstm is %.1f%% under %s, the best of the simpler methods",
            100 * (1 - own / other),
            rival)
        : "lstm does not beat " + rival + " here";
  }

  /** Says what the errors on these kinds of series must be read with. */
  static Summary noteKinds(Summary summary, Set<String> kinds) {
    String note =
        "PBS node series are flat within a job, so they change only when a job starts or ends";
    return kinds.contains(SeriesKind.NODE.toString()) ? summary.remark("note", note) : summary;
  }
}
