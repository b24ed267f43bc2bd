package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.Method;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.learning.forecast.evaluation.Scores;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.TrainedNetwork;

/** Writes the CSV files of {@code forecast} and {@code predict}. */
final class ForecastFiles {
  private static final String ALL = "all";

  private ForecastFiles() {}

  /** Writes the errors of the predictions, and the windows' scores by cluster and by horizon. */
  static void writeScores(Scores scores, Workspace workspace) throws IOException {
    Map<Object, Scores.Predictions> predictions = new LinkedHashMap<>();
    Map<Object, Scores.Windows> windows = new LinkedHashMap<>();
    predictions.put(ALL, scores.predictions());
    windows.put(ALL, scores.windows());
    for (int cluster : scores.clusters()) {
      predictions.put(cluster, scores.predictionsOf(cluster));
      windows.put(cluster, scores.windowsOf(cluster));
    }
    writeErrors(predictions, scores.predictions().mae().keySet(), workspace);
    Set<Method> methods = scores.windows().mae().keySet();
    writeWindows("scores.csv", "cluster", windows, methods, workspace);
    writeWindows("horizons.csv", "horizon", scores.byHorizon(), methods, workspace);
  }

  private static void writeErrors(
      Map<Object, Scores.Predictions> rows, Set<Method> methods, Workspace workspace)
      throws IOException {
    List<String> header = new ArrayList<>(List.of("cluster", "curves", "points"));
    methods.forEach(method -> header.add(method.toString()));
    try (CsvOutput csv = workspace.createCsv("errors.csv", header)) {
      rows.forEach(
          (cluster, row) ->
              csv.row(
                  Stream.<Object>concat(
                          Stream.of(cluster, row.curves(), row.points()), cells(row.mae(), methods))
                      .toArray()));
    }
  }

  private static void writeWindows(
      String file, String by, Map<?, Scores.Windows> rows, Set<Method> methods, Workspace workspace)
      throws IOException {
    List<String> header =
        new ArrayList<>(
            List.of(by, "points", "scaled_points", "quantile_loss", "coverage", "mean_width"));
    methods.forEach(method -> header.add("mase_" + method));
    methods.forEach(method -> header.add("mae_" + method));
    try (CsvOutput csv = workspace.createCsv(file, header)) {
      rows.forEach(
          (key, row) ->
              csv.row(
                  Stream.<Object>concat(
                          Stream.of(
                              key,
                              row.points(),
                              row.scaledPoints(),
                              row.quantileLoss(),
                              row.coverage(),
                              row.meanWidth()),
                          Stream.concat(cells(row.mase(), methods), cells(row.mae(), methods)))
                      .toArray()));
    }
  }

  private static Stream<Double> cells(Map<Method, Double> figures, Set<Method> methods) {
    return methods.stream().map(method -> figures.getOrDefault(method, Double.NaN));
  }

  static void writeLearningCurves(ForecasterTraining.Models models, Workspace workspace)
      throws IOException {
    try (CsvOutput csv =
        workspace.createCsv(
            "learning.csv", List.of("network", "epoch", "validation_mae", "validation_loss"))) {
      addEpochs(csv, ForecasterTraining.SHARED, models.shared());
      models
          .byCluster()
          .forEach((cluster, result) -> addEpochs(csv, ForecasterTraining.setOf(cluster), result));
    }
  }

  private static void addEpochs(CsvOutput csv, String network, TrainedNetwork trained) {
    for (int epoch = 0; epoch < trained.errors().size(); epoch++) {
      TrainedNetwork.Errors errors = trained.errors().get(epoch);
      csv.row(network, epoch, errors.mae(), errors.loss());
    }
  }

  static void writeHorizons(Backtest backtest, Workspace workspace) throws IOException {
    try (CsvOutput csv =
        workspace.createCsv(
            "horizons.csv",
            List.of("horizon", "points", "mae", "persistence_mae", "coverage", "mean_width"))) {
      for (Backtest.Horizon row : backtest.horizons()) {
        csv.row(
            row.horizon(),
            row.points(),
            row.mae(),
            row.persistenceMae(),
            row.coverage(),
            row.meanWidth());
      }
    }
  }
}
