package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import myrmex.core.Curve;
import myrmex.core.FormatVersion;
import myrmex.learning.Holdout;
import myrmex.learning.ModelFile;
import myrmex.learning.cluster.Clusters;
import org.deeplearning4j.nn.conf.layers.LSTM;

/**
 * Everything that is needed to forecast new curves.
 *
 * @param networks one for each cluster
 */
public record Forecaster(
    Encoding encoding,
    Holdout holdout,
    Clusters clusters,
    Lstm shared,
    List<Lstm> networks,
    Calibration calibration)
    implements Serializable {
  /** How it is stored. */
  public static final ModelFile<Forecaster> FILE =
      new ModelFile<>(Forecaster.class, FormatVersion.FORECASTER, "forecast");

  /** Takes a forecast from a point in the past, the value at that point, and what really came. */
  @FunctionalInterface
  public interface Check {
    void accept(Forecast forecast, double last, double actual);
  }

  public Setup setup() {
    return new Setup(encoding.inputs(), holdout, clusters);
  }

  /**
   * Forecasts the steps after a curve's last point, test part included.
   *
   * @param level the share of true values that the intervals are to hold
   */
  public List<Forecast> ahead(Setup.Split split, int horizon, double level) {
    return forecasts(
        new Walk(encoding, networks.get(split.cluster()), split.curve(), split.curve().size()),
        horizon,
        level);
  }

  /**
   * Forecasts the test part from one point in every {@code horizon}, and passes on each forecast
   * whose time has a point.
   */
  public void backtest(Setup.Split split, int horizon, double level, Check check) {
    Curve curve = split.curve();
    // Curves start at different points, or a cycle could meet every horizon at one phase.
    int first =
        split.known()
            + Math.floorMod(
                curve.rank(0), Math.min(horizon, Math.max(1, curve.size() - split.known())));
    Walk walk = new Walk(encoding, networks.get(split.cluster()), curve, first);
    for (int known = first; known < curve.size(); known += horizon) {
      walk.to(known);
      for (Forecast forecast : forecasts(walk, Math.min(horizon, walk.stepsLeft()), level)) {
        int point = curve.pointAt(forecast.time());
        if (point >= 0) {
          check.accept(forecast, curve.value(known - 1), curve.value(point));
        }
      }
    }
  }

  private List<Forecast> forecasts(Walk walk, int horizon, double level) {
    double[] values = walk.ahead(horizon, calibration.pull());
    List<Forecast> forecasts = new ArrayList<>();
    for (int step = 1; step <= horizon; step++) {
      double value = values[step - 1];
      double below = Math.min(0, calibration.quantile(step, (1 - level) / 2)) * walk.spread();
      double above = Math.max(0, calibration.quantile(step, (1 + level) / 2)) * walk.spread();
      forecasts.add(
          new Forecast(
              walk.timeOf(step),
              step,
              value,
              encoding.possible(value + below, value),
              encoding.possible(value + above, value)));
    }
    return forecasts;
  }

  /**
   * Each method's forecast of each point of the test part, one step ahead from the true points
   * before it.
   */
  public Map<Method, double[]> test(Setup.Split split, Baselines baselines) {
    Curve curve = split.curve();
    int points = curve.size() - split.known();
    Map<Method, double[]> forecasts = new EnumMap<>(Method.class);
    Arrays.stream(Method.values()).forEach(method -> forecasts.put(method, new double[points]));
    Lstm own = networks.get(split.cluster());
    Lstm.Memory ownMemory = own.blank();
    Lstm.Memory sharedMemory = shared.blank();
    int start = Math.max(0, split.known() - Setup.MOST_POINTS);
    History history = encoding.start(curve, start);
    float[] row = new float[encoding.width()];
    for (int point = start + 1; point < curve.size(); point++) {
      history.describe(curve.times()[point], row);
      int place = point - split.known();
      if (place >= -Walk.WARM_UP) {
        double ownChange = own.next(row, ownMemory);
        double sharedChange = shared.next(row, sharedMemory);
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
    return forecasts;
  }
}
