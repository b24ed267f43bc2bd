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
import myrmex.learning.forecast.evaluation.Backtest;

/**
 * Forecasts the steps after each curve's end, and backtests its last part.
 *
 * @param until later points count as not yet known
 */
record PredictPass(Forecaster model, ForecastRow.Request request, long until)
    implements TallyJob.Pass<Backtest.Key> {
  @Override
  public void run(CurvePart curves, Tally<Backtest.Key> tally, TableOutput tables)
      throws IOException, InterruptedException {
    for (Curve whole; (whole = curves.next()) != null; ) {
      CurveSplitter.Split split = model.splitter().split(whole.until(until));
      if (split.curve().size() < CurveSplitter.FEWEST_POINTS) {
        tables.write(TooShort.TABLE, TooShort.of(whole, split.curve().size()));
        continue;
      }
      for (ForecastRow row : ForecastRow.of(model, split, request, whole)) {
        tables.write(ForecastRow.OF_PREDICT, row);
      }
      Backtest.tally(model, split, request.horizon(), request.level(), tally);
    }
  }
}
