package myrmex.learning.forecast.evaluation;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.History;
import myrmex.learning.forecast.training.Baselines;

/** Each method's forecast of each point of a curve's test part, from the true points before it. */
public final class OneStepForecasts {
  private final CurveSplitter.Split split;
  private final Map<Method, double[]> forecasts = new EnumMap<>(Method.class);

  public OneStepForecasts(Forecaster model, Baselines baselines, CurveSplitter.Split split) {
    this.split = split;
    Curve curve = split.curve();
    Encoding encoding = model.encoding();
    Arrays.stream(Method.values()).forEach(method -> forecasts.put(method, new double[points()]));
    Lstm own = model.networks().get(split.cluster());
    Lstm.State ownState = own.initialState();
    Lstm.State sharedState = model.shared().initialState();
    int start = Math.max(0, split.known() - CurveSplitter.MOST_POINTS);
    History history = encoding.start(curve, start);
    float[] row = new float[encoding.width()];
    for (int point = start + 1; point < curve.size(); point++) {
      history.writeFeatures(curve.times()[point], row);
      int place = point - split.known();
      if (place >= -Lstm.WARM_UP) {
        double ownChange = own.predict(row, ownState);
        double sharedChange = model.shared().predict(row, sharedState);
        if (place >= 0) {
          forecasts.forEach(
              (method, values) ->
                  values[place] =
                      switch (method) {
                        case PERSISTENCE -> history.last();
                        case ONLINE_BLEND -> encoding.valueAfter(history, 0);
                        case RIDGE -> encoding.valueAfter(history, baselines.ridge(row));
                        case GRADIENT_BOOSTING ->
                            encoding.valueAfter(history, baselines.boosting(row));
                        case LSTM_SHARED -> encoding.valueAfter(history, sharedChange);
                        case LSTM -> encoding.valueAfter(history, ownChange);
                      });
        }
      }
      history.observe(point);
    }
  }

  CurveSplitter.Split split() {
    return split;
  }

  /** The length of the test part. */
  public int points() {
    return split.curve().size() - split.known();
  }

  public double[] of(Method method) {
    return Objects.requireNonNull(forecasts.get(method));
  }

  double sumOfAbsoluteErrors(Method method) {
    double[] values = of(method);
    return IntStream.range(0, values.length)
        .mapToDouble(i -> Math.abs(values[i] - split.curve().value(split.known() + i)))
        .sum();
  }
}
