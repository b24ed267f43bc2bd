package myrmex.colony.risk;

import java.util.List;

/**
 * What the check found.
 *
 * @param levels the forecast of each metric's level that showed a gain
 * @param driftScales of each metric
 * @param correction how many times the model's risk is expected to come
 */
public record Calibration(
    List<LevelForecast> levels, double[] driftScales, double correction, List<Replay> replays) {
  /**
   * Plans from an earlier part of the history, replayed on the steps after it.
   *
   * @param modelled their mean risk before the correction, and {@code replayed} their overload
   */
  public record Replay(
      int earlierSteps, int laterSteps, int plans, double modelled, double replayed) {}
}
