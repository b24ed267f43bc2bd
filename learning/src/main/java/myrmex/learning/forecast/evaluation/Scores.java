package myrmex.learning.forecast.evaluation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import myrmex.learning.Tally;
import myrmex.learning.forecast.CurveForecasts;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecast;
import myrmex.learning.forecast.Method;
import org.apache.commons.math3.util.MathArrays;

/** How each method did in a {@link TestRun}: in all, by cluster and by horizon. */
public final class Scores {
  private static final List<Method> METHODS = List.of(Method.values());

  /** The intervals whose ends are the deciles. */
  private static final double[] DECILE_LEVELS = {0.2, 0.4, 0.6, 0.8};

  private static final int DECILES = 9;

  // The places of the sums. The first two are of the predictions, and the next of the windows.
  private static final int CURVES = 0;
  private static final int PREDICTIONS = 1;
  private static final int POINTS = 2;
  private static final int SCALED_POINTS = 3;
  private static final int COVERED = 4;
  private static final int WIDTH = 5;
  private static final int PINBALL = 6;
  private static final int SIZE = 7;
  private static final int BY_METHOD = 8;

  // For each method: its predictions and their errors, and its errors and scaled ones in windows.
  private static final int MADE = 0;
  private static final int PREDICTION_ERROR = 1;
  private static final int ERROR = 2;
  private static final int SCALED_ERROR = 3;
  private static final int PER_METHOD = 4;
  private static final int FIGURES = BY_METHOD + PER_METHOD * METHODS.size();

  /** What a figure of the tally is about. */
  public sealed interface Key extends Serializable {}

  private record OfCluster(int cluster) implements Key {}

  private record OfHorizon(int horizon) implements Key {}

  private record OfKind(String kind) implements Key {}

  /** The mean absolute errors of so many predictions, of the methods that made them all. */
  public record Predictions(long curves, long points, Map<Method, Double> mae) {}

  /**
   * The scores on so many points of the windows. The last three are of the default's intervals.
   *
   * @param scaledPoints those whose curve had a scale above 0 before their window
   * @param mase on those points; empty without any
   * @param quantileLoss twice the mean pinball loss of the deciles, over the mean size of the
   *     values
   */
  public record Windows(
      long points,
      long scaledPoints,
      Map<Method, Double> mae,
      Map<Method, Double> mase,
      double quantileLoss,
      double coverage,
      double meanWidth) {}

  /** Adds up the figures of one curve. */
  static final class OfCurve {
    private final CurveSplitter.Split split;
    private final Tally<Key> tally;
    private final double[] ofPredictions = new double[FIGURES];
    private final List<double[]> byHorizon = new ArrayList<>();

    OfCurve(CurveSplitter.Split split, Tally<Key> tally) {
      this.split = split;
      this.tally = tally;
    }

    void addPrediction(CurveForecasts forecasts, double actual) {
      ofPredictions[PREDICTIONS]++;
      for (int method = 0; method < METHODS.size(); method++) {
        double error = Math.abs(forecasts.of(METHODS.get(method)) - actual);
        if (!Double.isNaN(error)) {
          ofPredictions[place(method, MADE)]++;
          ofPredictions[place(method, PREDICTION_ERROR)] += error;
        }
      }
    }

    void addOfWindow(CurveForecasts forecasts, Forecast forecast, double actual) {
      while (byHorizon.size() < forecast.horizon()) {
        byHorizon.add(new double[FIGURES]);
      }
      double[] sums = byHorizon.get(forecast.horizon() - 1);
      double scale = forecasts.origin().scales().mase();
      boolean scaled = scale >= SMALLEST_SCALE;
      sums[POINTS]++;
      sums[SCALED_POINTS] += scaled ? 1 : 0;
      sums[COVERED] += forecast.holds(actual) ? 1 : 0;
      sums[WIDTH] += forecast.upper() - forecast.lower();
      sums[SIZE] += Math.abs(actual);
      sums[PINBALL] += pinball(0.5, forecast.value(), actual);
      for (double level : DECILE_LEVELS) {
        Forecast interval = forecasts.forecast(level);
        sums[PINBALL] += pinball((1 - level) / 2, interval.lower(), actual);
        sums[PINBALL] += pinball((1 + level) / 2, interval.upper(), actual);
      }
      for (int method = 0; method < METHODS.size(); method++) {
        if (METHODS.get(method) != Method.ONLINE_BLEND) {
          double error = Math.abs(forecasts.of(METHODS.get(method)) - actual);
          sums[place(method, ERROR)] += error;
          sums[place(method, SCALED_ERROR)] += scaled ? error / scale : 0;
        }
      }
    }

    private static double pinball(double level, double quantile, double actual) {
      return (actual - quantile) * (actual < quantile ? level - 1 : level);
    }

    /** Passes the figures on, and returns whether there were any. */
    boolean finish() {
      if (ofPredictions[PREDICTIONS] == 0) {
        return false;
      }
      Key cluster = new OfCluster(split.cluster());
      ofPredictions[CURVES] = 1;
      tally.add(cluster, ofPredictions);
      tally.add(new OfKind(split.curve().kind()));
      for (int step = 0; step < byHorizon.size(); step++) {
        tally.add(cluster, byHorizon.get(step));
        tally.add(new OfHorizon(step + 1), byHorizon.get(step));
      }
      return true;
    }
  }

  /** A smaller one counts as 0, so that no quotient overflows. */
  private static final double SMALLEST_SCALE = 1e-100;

  private final Map<Integer, double[]> byCluster = new TreeMap<>();
  private final Map<Integer, Windows> byHorizon = new TreeMap<>();
  private final Set<String> kinds = new TreeSet<>();

  private static int place(int method, int figure) {
    return BY_METHOD + PER_METHOD * method + figure;
  }

  /** Takes the totals of one key of the tally. */
  public void take(Key key, double[] totals) {
    if (key instanceof OfCluster of) {
      byCluster.put(of.cluster(), totals);
    } else if (key instanceof OfHorizon of && totals[POINTS] > 0) {
      byHorizon.put(of.horizon(), windowsOf(totals));
    } else if (key instanceof OfKind of) {
      kinds.add(of.kind());
    }
  }

  /** The kinds of series that were scored. */
  public Set<String> kinds() {
    return kinds;
  }

  /** Those with a score, in order. */
  public Set<Integer> clusters() {
    return byCluster.keySet();
  }

  public Predictions predictions() {
    return predictionsOf(total());
  }

  public Predictions predictionsOf(int cluster) {
    return predictionsOf(byCluster.getOrDefault(cluster, new double[FIGURES]));
  }

  public Windows windows() {
    return windowsOf(total());
  }

  public Windows windowsOf(int cluster) {
    return windowsOf(byCluster.getOrDefault(cluster, new double[FIGURES]));
  }

  public Map<Integer, Windows> byHorizon() {
    return byHorizon;
  }

  private double[] total() {
    return byCluster.values().stream().reduce(new double[FIGURES], MathArrays::ebeAdd);
  }

  private static Predictions predictionsOf(double[] sums) {
    Map<Method, Double> mae = new EnumMap<>(Method.class);
    for (int method = 0; method < METHODS.size(); method++) {
      if (sums[place(method, MADE)] == sums[PREDICTIONS]) {
        mae.put(METHODS.get(method), sums[place(method, PREDICTION_ERROR)] / sums[PREDICTIONS]);
      }
    }
    return new Predictions((long) sums[CURVES], (long) sums[PREDICTIONS], mae);
  }

  private static Windows windowsOf(double[] sums) {
    return new Windows(
        (long) sums[POINTS],
        (long) sums[SCALED_POINTS],
        means(sums, ERROR, sums[POINTS]),
        means(sums, SCALED_ERROR, sums[SCALED_POINTS]),
        sums[SIZE] == 0 ? Double.NaN : 2 * sums[PINBALL] / DECILES / sums[SIZE],
        sums[COVERED] / sums[POINTS],
        sums[WIDTH] / sums[POINTS]);
  }

  private static Map<Method, Double> means(double[] sums, int figure, double points) {
    Map<Method, Double> means = new EnumMap<>(Method.class);
    for (int method = 0; method < METHODS.size() && points > 0; method++) {
      means.put(METHODS.get(method), sums[place(method, figure)] / points);
    }
    means.remove(Method.ONLINE_BLEND);
    return means;
  }
}
