package myrmex.jobs.forecast;

import java.io.IOException;
import myrmex.core.Curve;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.TableOutput;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.learning.Tally;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.evaluation.OneStepForecasts;
import myrmex.learning.forecast.evaluation.Scores;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.training.Baselines;

/**
 * Forecasts each curve's test part with every method, and the steps after its end with its
 * cluster's network.
 */
record ScorePass(Forecaster model, Baselines baselines, ForecastRow.Request outlook)
    implements TallyJob.Pass<Scores.Key> {
  @Override
  public void run(CurvePart curves, Tally<Scores.Key> tally, TableOutput tables)
      throws IOException, InterruptedException {
    Design design = model.encoding().inputs().design();
    for (Curve whole; (whole = curves.next()) != null; ) {
      CurveSplitter.Split split = model.splitter().split(whole);
      if (!split.isTestable()) {
        tables.write(TooShort.TABLE, TooShort.of(whole, split.known()));
        continue;
      }
      OneStepForecasts forecasts = new OneStepForecasts(model, baselines, split);
      Scores.tally(forecasts, tally);
      for (int place = 0; place < forecasts.points(); place++) {
        tables.write(Prediction.TABLE, Prediction.of(split, forecasts, place, design));
      }
      for (ForecastRow row : ForecastRow.of(model, split, outlook, whole)) {
        tables.write(ForecastRow.OF_FORECAST, row);
      }
    }
  }
}
