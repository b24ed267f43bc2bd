package myrmex.colony.packing;

/**
 * A placement that has been checked against the original values and the rules.
 *
 * @param hostOf for each series, the number of a host of the estate
 * @param lowerBound no placement has fewer hosts
 * @param costBound no placement costs less
 * @param byPeaks the hosts that first-fit decreasing needs for each series' peaks. It keeps to the
 *     rules, and takes more hosts of a type than there are if it must.
 * @param byCurves those that it needs for the curves
 * @param seconds the search's wall time, with the greedy start and the bound
 */
public record Packing(
    int[] hostOf,
    int lowerBound,
    double cost,
    double costBound,
    int byPeaks,
    int byCurves,
    String device,
    double seconds) {
  public int hosts() {
    return PackState.hostsOf(hostOf);
  }
}
