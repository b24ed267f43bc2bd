package myrmex.report.pack;

import java.util.List;
import java.util.Optional;
import myrmex.colony.risk.RiskPlan;
import org.jspecify.annotations.Nullable;

/**
 * What a plan came to. The hosts and both bounds include the spares.
 *
 * @param seconds that the search took
 * @param spares how many hosts are, if any were asked for
 */
public record Placed(
    int series,
    int steps,
    HostsUsed hosts,
    int lowerBound,
    double costBound,
    PackResult.Baselines baselines,
    String device,
    double seconds,
    @Nullable Integer spares,
    @Nullable Moved moved,
    Optional<Risk> risk) {
  /**
   * The risk of a plan for the time to come.
   *
   * @param ofHosts the expected overload of each that is in use
   * @param search whose placement the moves may fall short of
   */
  public record Risk(List<Double> ofHosts, RiskPlan search, List<String> series) {
    double expectedOverload() {
      return ofHosts.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    }
  }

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
