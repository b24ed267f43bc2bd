package myrmex.jobs.forecast;

import java.io.IOException;
import myrmex.core.Curve;
import myrmex.jobs.curves.CurvePart;
import myrmex.jobs.curves.TableOutput;
import myrmex.jobs.curves.TallyJob;
import myrmex.jobs.curves.TooShort;
import myrmex.learning.Tally;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecast;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.evaluation.Backtest;
import myrmex.learning.forecast.features.Peers;
import org.jspecify.annotations.Nullable;

/**
 * Forecasts the steps after each curve's end, and backtests its last part.
 *
 * @param until later points count as not yet known
 * @param tested the share of a curve's points that the backtest may take
 */
record PredictPass(
    Forecaster model, @Nullable Peers peers, ForecastRow.Request request, long until, double tested)
    implements TallyJob.Pass<Backtest.Key> {
  /** Finds the peers for such a pass. */
  record OfPeers(CurveSplitter splitter, long until) implements TallyJob.Pass<Peers.Block> {
    @Override
    public void run(CurvePart curves, Tally<Peers.Block> tally, TableOutput tables)
        throws IOException, InterruptedException {
      for (Curve whole; (whole = curves.next()) != null; ) {
        CurveSplitter.Split split = splitter.splitNew(whole.until(until));
        Peers.tally(split.curve(), split.cluster(), tally);
      }
    }
  }

  @Override
  public void run(CurvePart curves, Tally<Backtest.Key> tally, TableOutput tables)
      throws IOException, InterruptedException {
    for (Curve whole; (whole = curves.next()) != null; ) {
      CurveSplitter.Split split = model.splitter().splitNew(whole.until(until)).with(peers);
      if (split.curve().size() < CurveSplitter.FEWEST_POINTS) {
        tables.write(TooShort.TABLE, TooShort.of(whole, split.curve().size()));
        continue;
      }
      for (Forecast forecast :
          Backtest.predict(model, split, request.horizon(), request.level(), tested, tally)) {
        tables.write(ForecastRow.OF_PREDICT, ForecastRow.of(split, forecast, whole));
      }
    }
  }
}
