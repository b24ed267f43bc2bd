package myrmex.learning.forecast;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Simple forecasters that follow one curve, and how far off each has been. Their forecasts are
 * changes from the last value, in units of a scale.
 */
final class Experts {
  static final int LONG_LAGS = 48;
  private static final int SHORT_LAGS = 24;
  private static final double[] SMOOTHINGS = {0.5, 0.2, 0.08};
  private static final int SHORT_MEDIAN = 5;
  private static final int LONG_MEDIAN = 23;
  private static final int SEASONS = 7;

  /** Those, two medians, the analogues and two regressions. */
  private static final int COUNT = SMOOTHINGS.length + SEASONS + 5;

  static final int WIDTH = 3 * (COUNT + 1) + 2 * SEASONS + 1;

  /** The largest change, in units of the scale, that a regression is shown. */
  private static final double LARGEST = 30;

  private static final double SURPRISE_LIMIT = 2;
  private static final double CLIPPED_WEIGHT = 3;
  private static final double SMALLEST_ERROR = 0.02;
  private static final double SLOW = 1.0 / 64;
  private static final double FAST = 1.0 / 8;

  private final Season[] seasons;
  private final Analogues analogues = new Analogues();
  private final OnlineRegression onLags = new OnlineRegression(LONG_LAGS, 0.01, 0.0015);
  private final OnlineRegression onClipped;
  private final OnlineRegression onAdvice = new OnlineRegression(COUNT, 0.1, 0.001);

  /** Of each expert and then of the blend, in the metric's unit. */
  private final double[] meanErrors = new double[COUNT + 1];

  private final double[] lastErrors = new double[COUNT + 1];
  private double recentError;
  private int points;

  /**
   * What the experts made of one past: the inputs of two regressions, each expert's advice, and the
   * blend of all.
   */
  record Opinion(
      long slot, double scale, double[] lags, double[] clipped, double[] advice, double blend) {}

  /** Each consultation comes with so many hints: the recent changes of other metrics. */
  Experts(long stepSeconds, int hints) {
    onClipped = new OnlineRegression(2 * SHORT_LAGS + hints, 0.03, 0.003);
    seasons =
        IntStream.of(
                2,
                3,
                4,
                6,
                stepsIn(3600, stepSeconds, 12),
                stepsIn(7200, stepSeconds, 24),
                stepsIn(86_400, stepSeconds, 7))
            .mapToObj(Season::new)
            .toArray(Season[]::new);
  }

  private static int stepsIn(long seconds, long stepSeconds, int otherwise) {
    return seconds % stepSeconds == 0 && seconds > stepSeconds
        ? (int) (seconds / stepSeconds)
        : otherwise;
  }

  Opinion consult(Window past, long slot, double scale, double[] hints) {
    double[] lags = new double[LONG_LAGS];
    Arrays.setAll(lags, i -> change(past.back(i + 1), past, scale));
    // Beside the lags, a copy without their spikes: a regression can then treat the two apart.
    double median = past.median(SHORT_MEDIAN);
    double[] clipped = Arrays.copyOf(lags, 2 * SHORT_LAGS + hints.length);
    for (int i = 0; i < hints.length; i++) {
      clipped[2 * SHORT_LAGS + i] = CLIPPED_WEIGHT * Description.squash(hints[i]);
    }
    for (int i = 0; i < SHORT_LAGS; i++) {
      clipped[SHORT_LAGS + i] =
          CLIPPED_WEIGHT * Math.max(-1, Math.min(1, (past.back(i) - median) / scale));
    }
    double[] advice = new double[COUNT];
    int expert = 0;
    advice[expert++] = bounded(onLags.forecast(lags));
    advice[expert++] = bounded(onClipped.forecast(clipped));
    advice[expert++] = change(analogues.forecast(past), past, scale);
    advice[expert++] = change(median, past, scale);
    advice[expert++] = change(past.median(LONG_MEDIAN), past, scale);
    for (double weight : SMOOTHINGS) {
      advice[expert++] = change(past.smoothed(weight), past, scale);
    }
    for (Season season : seasons) {
      advice[expert++] = change(season.forecast(past, slot), past, scale);
    }
    return new Opinion(
        slot,
        scale,
        lags,
        clipped,
        advice,
        bounded(meanOfRegressions(advice) + onAdvice.forecast(advice)));
  }

  private static double meanOfRegressions(double[] advice) {
    return (advice[0] + advice[1]) / 2;
  }

  private static double change(double value, Window past, double scale) {
    return bounded((value - past.back(0)) / scale);
  }

  private static double bounded(double change) {
    return Math.max(-LARGEST, Math.min(LARGEST, change));
  }

  /** The blend's error over the last few points, in the metric's unit. */
  double recentError() {
    return recentError;
  }

  /** The blend, and each expert beside it. */
  void describe(Opinion opinion, Window past, Description out) {
    double scale = opinion.scale();
    double blendError = SMALLEST_ERROR + meanErrors[COUNT] / scale;
    for (int expert = 0; expert < COUNT; expert++) {
      out.add(2 * (opinion.advice()[expert] - opinion.blend()));
      out.addLog((SMALLEST_ERROR + meanErrors[expert] / scale) / blendError);
      out.add(lastErrors[expert] / scale);
    }
    out.add(opinion.blend());
    out.addLog(blendError);
    out.add(lastErrors[COUNT] / scale);
    out.addLog(SMALLEST_ERROR + recentError / scale);
    for (Season season : seasons) {
      out.add(season.offsetAt(opinion.slot()) / scale);
      out.add(season.offsetAt(past.slots()[0]) / scale);
    }
  }

  /** Learns from the value that came after {@code past}. */
  void learn(Opinion opinion, Window past, double value) {
    double scale = opinion.scale();
    points++;
    for (int expert = 0; expert <= COUNT; expert++) {
      lastErrors[expert] =
          value
              - past.back(0)
              - scale * (expert < COUNT ? opinion.advice()[expert] : opinion.blend());
      meanErrors[expert] +=
          Math.max(SLOW, 1.0 / points) * (Math.abs(lastErrors[expert]) - meanErrors[expert]);
    }
    recentError += Math.max(FAST, 1.0 / points) * (Math.abs(lastErrors[COUNT]) - recentError);
    double change = change(value, past, scale);
    onLags.learn(opinion.lags(), change);
    onClipped.learn(opinion.clipped(), change);
    onAdvice.learn(opinion.advice(), change - meanOfRegressions(opinion.advice()));
    analogues.learn(value);
    for (Season season : seasons) {
      season.learn(past, opinion.slot(), value, SURPRISE_LIMIT * scale);
    }
  }
}
