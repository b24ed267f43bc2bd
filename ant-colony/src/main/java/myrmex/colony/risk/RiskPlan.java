package myrmex.colony.risk;

import java.util.List;

/**
 * A placement that is expected to hold.
 *
 * @param hostOf the number of each series' host
 * @param tradeOff what fewer or more hosts would risk, from the cheapest
 * @param seriesAtRiskAlone those that would exceed the target even on a host of their own
 */
public record RiskPlan(int[] hostOf, List<Point> tradeOff, int[] seriesAtRiskAlone) {
  /** A placement that the search found. */
  public record Point(int hosts, double cost, double expectedOverload) {}
}
