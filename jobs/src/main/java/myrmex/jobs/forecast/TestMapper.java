package myrmex.jobs.forecast;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import myrmex.core.Curve;
import myrmex.etl.table.RecordTable;
import myrmex.jobs.curves.Parcel;
import myrmex.jobs.curves.TallyMapper;
import myrmex.jobs.curves.TooShort;
import myrmex.jobs.engine.Paths;
import myrmex.learning.forecast.Baselines;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Method;
import myrmex.learning.forecast.Setup;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;

/**
 * Forecasts each curve's test part with every method, and the steps after its end with its
 * cluster's network.
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls setup first.
final class TestMapper extends TallyMapper {
  static final Parcel<Order> ORDER = new Parcel<>(Order.class);
  static final RecordTable<Prediction> PREDICTIONS =
      new RecordTable<>("predictions", Prediction.class);

  record Order(Forecaster model, String baselines, Outlook.Request outlook) {}

  /** A point of a test part, and what each method expected. */
  record Prediction(
      String series,
      String kind,
      int cluster,
      long time,
      double actual,
      double lstm,
      double lstmShared,
      double gradientBoosting,
      double ridge,
      double onlineBlend,
      double persistence) {}

  private final Rows<Prediction> predictions = rowsOf(PREDICTIONS);
  private final Rows<Outlook> outlook = rowsOf(Outlook.OF_FORECAST);
  private final Rows<TooShort> tooShort = rowsOf(TooShort.TABLE);
  private Order order;
  private Baselines baselines;

  @Override
  protected void setup(Context context) throws IOException {
    order = ORDER.receive(context.getConfiguration());
    Path file = Paths.fromText(order.baselines());
    try (InputStream in =
        new BufferedInputStream(file.getFileSystem(context.getConfiguration()).open(file))) {
      baselines = Baselines.read(in);
    }
  }

  @Override
  protected void map(NullWritable unused, Curve whole, Context context)
      throws IOException, InterruptedException {
    Setup.Split split = order.model().setup().split(whole);
    Curve curve = split.curve();
    if (!split.isTestable()) {
      tooShort.write(TooShort.of(curve, split.known()), context);
      return;
    }
    Map<Method, double[]> forecasts = order.model().test(split, baselines);
    List<Method> methods = Method.of(order.model().encoding().inputs().design());
    Scores.tally(split, forecasts, this::add);
    for (int point = split.known(); point < curve.size(); point++) {
      int place = point - split.known();
      ToDoubleFunction<Method> by =
          method ->
              methods.contains(method)
                  ? Objects.requireNonNull(forecasts.get(method))[place]
                  : Double.NaN;
      predictions.write(
          new Prediction(
              curve.name(),
              curve.kind(),
              split.cluster(),
              curve.times()[point],
              curve.value(point),
              by.applyAsDouble(Method.LSTM),
              by.applyAsDouble(Method.LSTM_SHARED),
              by.applyAsDouble(Method.GRADIENT_BOOSTING),
              by.applyAsDouble(Method.RIDGE),
              by.applyAsDouble(Method.ONLINE_BLEND),
              by.applyAsDouble(Method.PERSISTENCE)),
          context);
    }
    for (Outlook row : Outlook.of(order.model(), split, order.outlook(), whole)) {
      outlook.write(row, context);
    }
  }
}
