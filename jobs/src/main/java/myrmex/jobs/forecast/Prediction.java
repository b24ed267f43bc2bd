package myrmex.jobs.forecast;

import myrmex.etl.table.RecordTable;
import myrmex.learning.forecast.CurveForecasts;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecast;
import myrmex.learning.forecast.Method;

/**
 * A row of forecast's {@code predictions}: a point of a test part, and each method's forecast of
 * it.
 *
 * @param lower of the default's interval
 * @param scale what the MASE divides its errors by
 */
record Prediction(
    String series,
    String kind,
    int cluster,
    long time,
    int horizon,
    double actual,
    @RecordTable.Named("default") double byDefault,
    double lower,
    double upper,
    double lstm,
    double lstmShared,
    double blend,
    double gradientBoosting,
    double ridge,
    double onlineBlend,
    double simpleMedian,
    double seasonalNaive,
    double persistence,
    double scale) {
  static final RecordTable<Prediction> TABLE = new RecordTable<>("predictions", Prediction.class);

  static Prediction of(
      CurveSplitter.Split split, CurveForecasts forecasts, Forecast forecast, double actual) {
    return new Prediction(
        split.curve().name(),
        split.curve().kind(),
        split.cluster(),
        forecast.time(),
        forecast.horizon(),
        actual,
        forecast.value(),
        forecast.lower(),
        forecast.upper(),
        forecasts.of(Method.LSTM),
        forecasts.of(Method.LSTM_SHARED),
        forecasts.of(Method.BLEND),
        forecasts.of(Method.GRADIENT_BOOSTING),
        forecasts.of(Method.RIDGE),
        forecasts.of(Method.ONLINE_BLEND),
        forecasts.of(Method.SIMPLE_MEDIAN),
        forecasts.of(Method.SEASONAL_NAIVE),
        forecasts.of(Method.PERSISTENCE),
        forecasts.origin().scales().mase());
  }
}
