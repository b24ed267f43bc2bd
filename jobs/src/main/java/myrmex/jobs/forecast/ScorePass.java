package myrmex.jobs.forecast;

import java.io.IOException;
import myrmex.core.Curve;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.TableOutput;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.learning.Tally;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecast;
import myrmex.learning.forecast.evaluation.Scores;
import myrmex.learning.forecast.evaluation.TestRun;
import myrmex.learning.forecast.features.Peers;
import org.jspecify.annotations.Nullable;

/**
 * Forecasts each curve's test part with every method, and the steps after its end with the default.
 */
record ScorePass(
    DirectForecaster model, @Nullable Peers peers, SeenTimes seen, ForecastRow.Request request)
    implements TallyJob.Pass<Scores.Key> {
  @Override
  public void run(CurvePart curves, Tally<Scores.Key> tally, TableOutput tables)
      throws IOException, InterruptedException {
    TestRun test = new TestRun(model, request.horizon(), request.level());
    for (Curve whole; (whole = curves.next()) != null; ) {
      CurveSplitter.Split split = model.splitter().split(whole).with(peers);
      // A curve that starts after --test-from is tested once it is long enough.
      int usable = model.splitter().testFrom() == null ? split.known() : split.curve().size();
      if (usable < CurveSplitter.FEWEST_POINTS) {
        tables.write(TooShort.TABLE, TooShort.of(whole, usable));
        continue;
      }
      TestRun.Sink sink =
          (forecasts, forecast, actual) ->
              tables.write(Prediction.TABLE, Prediction.of(split, forecasts, forecast, actual));
      if (Times.ofTest(split).isPresent()
          && !seen.reachTestOf(split)
          && !test.run(split, tally, sink)) {
        tables.write(TooShort.TABLE, TooShort.of(whole, split.known()));
      }
      for (Forecast forecast : model.ahead(split, request.horizon(), request.level())) {
        tables.write(ForecastRow.OF_FORECAST, ForecastRow.of(split, forecast, whole));
      }
    }
  }
}
