package myrmex.jobs.forecast;

import java.io.IOException;
import myrmex.core.Curve;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.TableOutput;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.learning.Tally;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Setup;
import myrmex.learning.forecast.evaluation.Backtest;

/**
 * Forecasts the steps after each curve's end, and backtests its last part.
 *
 * @param until later points count as not yet known
 */
record PredictPass(Forecaster model, Outlook.Request request, long until)
    implements TallyJob.Pass<Backtest.Key> {
  @Override
  public void run(CurvePart curves, Tally<Backtest.Key> tally, TableOutput tables)
      throws IOException, InterruptedException {
    for (Curve whole; (whole = curves.next()) != null; ) {
      Setup.Split split = model.setup().split(whole.until(until));
      if (split.curve().size() < Setup.FEWEST_POINTS) {
        tables.write(TooShort.TABLE, TooShort.of(whole, split.curve().size()));
        continue;
      }
      for (Outlook row : Outlook.of(model, split, request, whole)) {
        tables.write(Outlook.OF_PREDICT, row);
      }
      Backtest.tally(model, split, request.horizon(), request.level(), tally);
    }
  }
}
