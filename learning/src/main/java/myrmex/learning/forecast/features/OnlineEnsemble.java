package myrmex.learning.forecast.features;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Simple forecasters that are fitted online to one curve, their recent errors, and their blend.
 * Their forecasts are changes from the last value, in units of a scale.
 */
final class OnlineEnsemble {
  static final int LONG_LAGS = 48;
  private static final int SHORT_LAGS = 24;
  private static final double[] SMOOTHINGS = {0.5, 0.2, 0.08};
  private static final int SHORT_MEDIAN = 5;
  private static final int LONG_MEDIAN = 23;
  private static final int SEASONS = 7;

  /** The members: smoothings, seasons, two medians, the analogues and two regressions. */
  private static final int COUNT = SMOOTHINGS.length + SEASONS + 5;

  static final int WIDTH = 3 * (COUNT + 1) + 2 * SEASONS + 1;

  /** The largest change, in units of the scale, that a regression is shown. */
  private static final double LARGEST = 30;

  private static final double SEASONAL_ERROR_LIMIT = 2;
  private static final double CLIPPED_WEIGHT = 3;
  private static final double SMALLEST_ERROR = 0.02;
  private static final double SLOW = 1.0 / 64;
  private static final double FAST = 1.0 / 8;

  private final SeasonalForecaster[] seasons;
  private final AnalogueForecaster analogues = new AnalogueForecaster();
  private final OnlineRegression onLags = new OnlineRegression(LONG_LAGS, 0.01, 0.0015);
  private final OnlineRegression onClipped;
  private final OnlineRegression onMembers = new OnlineRegression(COUNT, 0.1, 0.001);

  /** Of each member and then of the blend, in the metric's unit. */
  private final double[] meanErrors = new double[COUNT + 1];

  private final double[] lastErrors = new double[COUNT + 1];
  private double recentError;
  private int points;

  /**
   * One step's forecast by each member and by the blend, with the inputs of the two regressions.
   */
  record Prediction(
      long slot, double scale, double[] lags, double[] clipped, double[] members, double blend) {}

  /** The covariates are the recent changes of other metrics. */
  OnlineEnsemble(long stepSeconds, int covariates) {
    onClipped = new OnlineRegression(2 * SHORT_LAGS + covariates, 0.03, 0.003);
    seasons =
        IntStream.of(
                2,
                3,
                4,
                6,
                Cycles.stepsIn(3600, stepSeconds, 12),
                Cycles.stepsIn(7200, stepSeconds, 24),
                Cycles.stepsIn(86_400, stepSeconds, 7))
            .mapToObj(SeasonalForecaster::new)
            .toArray(SeasonalForecaster[]::new);
  }

  Prediction predict(LagWindow past, long slot, double scale, double[] covariates) {
    double[] lags = new double[LONG_LAGS];
    Arrays.setAll(lags, i -> change(past.back(i + 1), past, scale));
    // Beside the lags, a copy without their spikes: a regression can then treat the two apart.
    double median = past.median(SHORT_MEDIAN);
    double[] clipped = Arrays.copyOf(lags, 2 * SHORT_LAGS + covariates.length);
    for (int i = 0; i < covariates.length; i++) {
      clipped[2 * SHORT_LAGS + i] = CLIPPED_WEIGHT * FeatureWriter.squash(covariates[i]);
    }
    for (int i = 0; i < SHORT_LAGS; i++) {
      clipped[SHORT_LAGS + i] =
          CLIPPED_WEIGHT * Math.max(-1, Math.min(1, (past.back(i) - median) / scale));
    }
    double[] members = new double[COUNT];
    int member = 0;
    members[member++] = bounded(onLags.forecast(lags));
    members[member++] = bounded(onClipped.forecast(clipped));
    members[member++] = change(analogues.forecast(past), past, scale);
    members[member++] = change(median, past, scale);
    members[member++] = change(past.median(LONG_MEDIAN), past, scale);
    for (double weight : SMOOTHINGS) {
      members[member++] = change(past.smoothed(weight), past, scale);
    }
    for (SeasonalForecaster season : seasons) {
      members[member++] = change(season.forecast(past, slot), past, scale);
    }
    return new Prediction(
        slot,
        scale,
        lags,
        clipped,
        members,
        bounded(meanOfRegressions(members) + onMembers.forecast(members)));
  }

  private static double meanOfRegressions(double[] members) {
    return (members[0] + members[1]) / 2;
  }

  private static double change(double value, LagWindow past, double scale) {
    return bounded((value - past.back(0)) / scale);
  }

  private static double bounded(double change) {
    return Math.max(-LARGEST, Math.min(LARGEST, change));
  }

  /** The blend's error over the last few points, in the metric's unit. */
  double recentError() {
    return recentError;
  }

  /** Writes the blend's forecast and errors, and each member's relative to them. */
  void writeFeatures(Prediction prediction, LagWindow past, FeatureWriter out) {
    double scale = prediction.scale();
    double blendError = SMALLEST_ERROR + meanErrors[COUNT] / scale;
    for (int member = 0; member < COUNT; member++) {
      out.add(2 * (prediction.members()[member] - prediction.blend()));
      out.addLog((SMALLEST_ERROR + meanErrors[member] / scale) / blendError);
      out.add(lastErrors[member] / scale);
    }
    out.add(prediction.blend());
    out.addLog(blendError);
    out.add(lastErrors[COUNT] / scale);
    out.addLog(SMALLEST_ERROR + recentError / scale);
    for (SeasonalForecaster season : seasons) {
      out.add(season.offsetAt(prediction.slot()) / scale);
      out.add(season.offsetAt(past.slots()[0]) / scale);
    }
  }

  /** Learns from the value that came after {@code past}. */
  void learn(Prediction prediction, LagWindow past, double value) {
    double scale = prediction.scale();
    points++;
    for (int member = 0; member <= COUNT; member++) {
      lastErrors[member] =
          value
              - past.back(0)
              - scale * (member < COUNT ? prediction.members()[member] : prediction.blend());
      meanErrors[member] +=
          Math.max(SLOW, 1.0 / points) * (Math.abs(lastErrors[member]) - meanErrors[member]);
    }
    recentError += Math.max(FAST, 1.0 / points) * (Math.abs(lastErrors[COUNT]) - recentError);
    double change = change(value, past, scale);
    onLags.learn(prediction.lags(), change);
    onClipped.learn(prediction.clipped(), change);
    onMembers.learn(prediction.members(), change - meanOfRegressions(prediction.members()));
    analogues.learn(value);
    for (SeasonalForecaster season : seasons) {
      season.learn(past, prediction.slot(), value, SEASONAL_ERROR_LIMIT * scale);
    }
  }
}
