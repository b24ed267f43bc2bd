package myrmex.learning.forecast.evaluation;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import myrmex.core.Curve;
import myrmex.learning.Tally;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecast;
import myrmex.learning.forecast.Forecaster;

/** A forecaster's error and the coverage of its intervals on the end of each curve, by horizon. */
public final class Backtest {
  /** What a figure of the tally is about. */
  public sealed interface Key extends Serializable {}

  private record OfHorizon(int horizon) implements Key {}

  private record OfKind(String kind) implements Key {}

  /**
   * The forecasts of so many steps ahead.
   *
   * @param coverage the share of true values inside their intervals
   */
  public record Horizon(
      int horizon,
      long points,
      double mae,
      double persistenceMae,
      double coverage,
      double meanWidth) {}

  private final Map<Integer, Horizon> horizons = new TreeMap<>();
  private final Set<String> kinds = new TreeSet<>();
  private long curves;

  /**
   * Forecasts the steps after a curve's end. It counts the curve in a tally, and adds the errors on
   * its test part if enough comes before that.
   *
   * @param share of the curve's points, at its end: no more of them are tested, but for one window
   */
  public static List<Forecast> predict(
      Forecaster model,
      CurveSplitter.Split split,
      int horizon,
      double level,
      double share,
      Tally<Key> tally) {
    Curve curve = split.curve();
    tally.add(new OfKind(curve.kind()), 1);
    int tested =
        Math.min(curve.size() - split.known(), Math.max(horizon, (int) (share * curve.size())));
    // Curves start at different points, or a cycle could meet every horizon at one phase.
    int skipped = Math.floorMod(curve.rank(0), Math.min(horizon, Math.max(1, tested)));
    int first = Math.max(split.known(), curve.size() - tested - horizon) + skipped;
    return model.predict(
        split,
        split.isTrainable() ? first : curve.size(),
        horizon,
        level,
        (forecast, last, actual) ->
            tally.add(
                new OfHorizon(forecast.horizon()),
                1,
                Math.abs(forecast.value() - actual),
                Math.abs(last - actual),
                forecast.holds(actual) ? 1 : 0,
                forecast.upper() - forecast.lower()));
  }

  /** Takes the totals of one key of the tally. */
  public void take(Key key, double[] totals) {
    if (key instanceof OfKind of) {
      kinds.add(of.kind());
      curves += (long) totals[0];
    } else if (key instanceof OfHorizon of) {
      double points = totals[0];
      horizons.put(
          of.horizon(),
          new Horizon(
              of.horizon(),
              (long) points,
              totals[1] / points,
              totals[2] / points,
              totals[3] / points,
              totals[4] / points));
    }
  }

  /** How many were counted. */
  public long curves() {
    return curves;
  }

  /** The kinds of those series. */
  public Set<String> kinds() {
    return kinds;
  }

  /** The nearest first; none if all curves are too short. */
  public List<Horizon> horizons() {
    return List.copyOf(horizons.values());
  }

  /** Over all horizons; NaN without any. */
  public double coverage() {
    return horizons.values().stream().mapToDouble(row -> row.coverage() * row.points()).sum()
        / horizons.values().stream().mapToLong(Horizon::points).sum();
  }
}
