package myrmex.colony.packing;

/**
 * A placement that has been checked against the original values.
 *
 * @param hostOf for each series. Hosts are numbered from 0, or as in the {@link Migration} with new
 *     ones after those.
 * @param byPeaks the hosts that first-fit decreasing needs for each series' peaks
 * @param byCurves those that it needs for the curves
 * @param seconds the search's wall time, with the greedy start and the bound
 */
public record Packing(
    int[] hostOf, int lowerBound, int byPeaks, int byCurves, String device, double seconds) {
  public int hosts() {
    return PackState.hostsOf(hostOf);
  }
}
