package myrmex.colony.risk;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Plans from earlier parts of a history and replays what followed. That chooses the forecast of the
 * levels, sets the scale of the drift, and tells how far the model's risk falls short.
 *
 * @param capacity of the hosts that the plans are for
 */
record SelfCheck(
    History history, double[] capacity, long horizonSeconds, double target, long seed) {
  /** The history is cut after so many sixths. */
  private static final List<Integer> CUTS = List.of(3, 4, 5);

  /**
   * The share of the measured drift that the model takes, and its largest scale. The rest comes
   * from a few series that change altogether, which is what the heavy tail and the correction are
   * for.
   */
  private static final double DRIFT_TAKEN = 0.5;

  private static final double LARGEST_DRIFT = 2;

  /** A replay holds few overloads, so this correction counts as much as the one that it shows. */
  private static final double USUAL_CORRECTION = 2;

  /** Above this, the plans are made again with it, since it grows as the risk falls. */
  private static final double LARGE_CORRECTION = 8;

  /** A replay is too short to measure a lower risk than this. */
  private static final double LEAST_RISK = 2e-4;

  Calibration run() {
    List<LevelForecast> levels = LevelForecast.choose(history, horizonSeconds);
    List<Fitted> fitted = folds().parallelStream().map(fold -> Fitted.of(fold, levels)).toList();
    double[] scales =
        IntStream.range(0, capacity.length).mapToDouble(metric -> drift(fitted, metric)).toArray();
    double aim = firstAim(target);
    List<Fold.Outcome> outcomes = replay(fitted, scales, aim);
    if (correctionOf(outcomes) > LARGE_CORRECTION) {
      outcomes = replay(fitted, scales, aim * USUAL_CORRECTION / correctionOf(outcomes));
    }
    return new Calibration(
        levels,
        scales,
        correctionOf(outcomes),
        outcomes.stream().map(Fold.Outcome::replay).toList());
  }

  /** The model's risk at which to replay plans. */
  static double firstAim(double target) {
    return Math.max(LEAST_RISK, target / USUAL_CORRECTION);
  }

  static double correctionOf(Fold.Outcome outcome) {
    return (outcome.replayed() + USUAL_CORRECTION) / (outcome.modelled() + 1);
  }

  /** The geometric mean over the folds. */
  private static double correctionOf(List<Fold.Outcome> outcomes) {
    return outcomes.isEmpty()
        ? USUAL_CORRECTION
        : StatUtils.geometricMean(outcomes.stream().mapToDouble(SelfCheck::correctionOf).toArray());
  }

  private List<Fold> folds() {
    int steps = history.steps();
    long ahead = Math.max(horizonSeconds / history.stepSeconds(), steps / 6);
    return CUTS.stream()
        .map(sixths -> steps * sixths / 6)
        .flatMap(
            cut ->
                Fold.at(
                    history, cut, (int) Math.min(steps, cut + ahead), any -> true, capacity, seed)
                    .stream())
        .toList();
  }

  private record Fitted(Fold fold, LoadModel model, History truth, double[] driftScales) {
    /**
     * Under a day of history has not seen every hour, as the whole will have. So it is not blamed
     * for the total load, but only for how that is shared out.
     */
    static Fitted of(Fold fold, List<LevelForecast> levels) {
      LoadModel model = fold.model(levels);
      History truth =
          fold.earlier().seconds() < History.DAY_SECONDS
              ? model.atKnownTotals(fold.later())
              : fold.later();
      return new Fitted(fold, model, truth, model.driftScalesOn(truth));
    }
  }

  /** From the median over the folds. */
  private double drift(List<Fitted> fitted, int metric) {
    double[] each =
        fitted.stream()
            .mapToDouble(one -> DRIFT_TAKEN * one.driftScales[metric] * growthAfter(one.fold))
            .map(scale -> Math.min(LARGEST_DRIFT, scale))
            .toArray();
    return each.length == 0 ? LARGEST_DRIFT : StatUtils.percentile(each, 50);
  }

  /** The drift's variance grows about as the fourth root of the time ahead. */
  private double growthAfter(Fold fold) {
    return Math.sqrt(Math.sqrt(Math.max(1, (double) horizonSeconds / fold.later().seconds())));
  }

  /** Which regimes came is chance, so the model's risk is taken for those that did. */
  private static List<Fold.Outcome> replay(List<Fitted> fitted, double[] scales, double aim) {
    return fitted.parallelStream()
        .map(
            one ->
                one.fold.replay(
                    one.model.scenarios(scales), one.model.weightsOf(one.truth), one.truth, aim))
        .toList();
  }
}
