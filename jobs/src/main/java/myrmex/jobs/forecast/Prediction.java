package myrmex.jobs.forecast;

import myrmex.core.Curve;
import myrmex.etl.table.RecordTable;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.evaluation.Method;
import myrmex.learning.forecast.evaluation.OneStepForecasts;
import myrmex.learning.forecast.features.Design;

/**
 * A row of forecast's {@code predictions}: a point of a test part, and each method's forecast of
 * it.
 */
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
    double persistence) {
  static final RecordTable<Prediction> TABLE = new RecordTable<>("predictions", Prediction.class);

  /** For the point at this place in the test part. */
  static Prediction of(
      CurveSplitter.Split split, OneStepForecasts forecasts, int place, Design design) {
    Curve curve = split.curve();
    return new Prediction(
        curve.name(),
        curve.kind(),
        split.cluster(),
        curve.times()[split.known() + place],
        curve.value(split.known() + place),
        forecasts.of(Method.LSTM)[place],
        forecasts.of(Method.LSTM_SHARED)[place],
        forecasts.of(Method.GRADIENT_BOOSTING)[place],
        forecasts.of(Method.RIDGE)[place],
        design == Design.FULL ? forecasts.of(Method.ONLINE_BLEND)[place] : Double.NaN,
        forecasts.of(Method.PERSISTENCE)[place]);
  }
}
