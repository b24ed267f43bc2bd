package myrmex.jobs.forecast;

import java.io.IOException;
import myrmex.core.Curve;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.curves.TallyMapper;
import myrmex.jobs.curves.TooShort;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Setup;
import org.apache.hadoop.io.NullWritable;

/**
 * Forecasts the steps after each curve's end, and its last part from earlier points to see how well
 * that works.
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
final class PredictMapper extends TallyMapper {
  static final Parcel<Order> ORDER = new Parcel<>(Order.class);

  /** Points after the time {@code until} count as not yet known. */
  record Order(Forecaster model, Outlook.Request request, long until) {}

  private final Rows<Outlook> predictions = rowsOf(Outlook.OF_PREDICT);
  private final Rows<TooShort> tooShort = rowsOf(TooShort.TABLE);
  private Order order;

  @Override
  protected void setup(Context context) throws IOException {
    order = ORDER.receive(context.getConfiguration());
  }

  @Override
  protected void map(NullWritable unused, Curve whole, Context context)
      throws IOException, InterruptedException {
    Setup.Split split = order.model().setup().split(whole.until(order.until()));
    if (split.curve().size() < Setup.FEWEST_POINTS) {
      tooShort.write(TooShort.of(whole, split.curve().size()), context);
      return;
    }
    for (Outlook row : Outlook.of(order.model(), split, order.request(), whole)) {
      predictions.write(row, context);
    }
    add(Backtest.kindKey(whole.kind()), 1);
    if (split.isTestable()) {
      order
          .model()
          .backtest(
              split,
              order.request().horizon(),
              order.request().level(),
              (forecast, last, actual) -> Backtest.tally(forecast, last, actual, this::add));
    }
  }
}
