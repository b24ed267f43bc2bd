package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.learning.forecast.evaluation.Scores;
import myrmex.learning.forecast.training.ForecasterTraining;
import myrmex.learning.forecast.training.Training;

/** Writes the CSV files of {@code forecast} and {@code predict}. */
final class ForecastFiles {
  private ForecastFiles() {}

  static void writeErrors(Scores scores, Workspace workspace) throws IOException {
    List<String> header = new ArrayList<>(List.of("cluster", "curves", "points"));
    scores.overall().mae().keySet().forEach(method -> header.add(method.toString()));
    try (CsvOutput csv = workspace.createCsv("errors.csv", header)) {
      addErrors(csv, "all", scores.overall());
      scores.byCluster().forEach((cluster, score) -> addErrors(csv, cluster, score));
    }
  }

  private static void addErrors(CsvOutput csv, Object cluster, Scores.Score score) {
    csv.row(
        Stream.<Object>concat(
                Stream.of(cluster, score.curves(), score.points()), score.mae().values().stream())
            .toArray());
  }

  static void writeLearningCurves(ForecasterTraining.Models models, Workspace workspace)
      throws IOException {
    try (CsvOutput csv =
        workspace.createCsv("learning.csv", List.of("network", "epoch", "validation_mae"))) {
      addEpochs(csv, ForecasterTraining.SHARED, models.shared());
      models
          .byCluster()
          .forEach((cluster, result) -> addEpochs(csv, ForecasterTraining.setOf(cluster), result));
    }
  }

  private static void addEpochs(CsvOutput csv, String network, Training.Result result) {
    for (int epoch = 0; epoch < result.errors().length; epoch++) {
      csv.row(network, epoch, result.errors()[epoch]);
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
