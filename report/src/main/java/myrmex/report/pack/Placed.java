package myrmex.report.pack;

import myrmex.colony.packing.Packing;
import org.jspecify.annotations.Nullable;

/**
 * What a plan came to. The hosts and both bounds include the spares.
 *
 * @param search whose placement the moves may fall short of
 * @param spares how many hosts are, if any were asked for
 */
public record Placed(
    Packing search,
    int steps,
    HostsUsed hosts,
    int lowerBound,
    double costBound,
    @Nullable Integer spares,
    @Nullable Moved moved) {
  /**
   * The way from a running placement.
   *
   * @param newSeries those that it lacks
   * @param unknownSeries its rows for series that are not packed
   */
  public record Moved(HostsUsed before, int moves, int newSeries, int unknownSeries) {
    @Nullable String caution() {
      return newSeries + unknownSeries == 0
          ? null
          : "series that --from lacks, placed without a move: %d; its rows for series that are not packed, which take no room: %d"
              .formatted(newSeries, unknownSeries);
    }
  }
}
