package myrmex.report.pack;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import myrmex.colony.estate.Rules;
import myrmex.colony.risk.Outlook;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.PlanningWindow;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * A placement. The components from {@code metricsAtPastPeak} to {@code unforecast} are there only
 * with forecasts, and those from {@code hostsBefore} to {@code caution} only with a running
 * placement.
 *
 * @param gaps the steps that were filled in
 * @param hosts with the spares, as are the cost and both bounds
 * @param expectedOverload 0 in hindsight, and NaN by peaks or sizes
 * @param lowerBound with a {@code risk}, for the mean loads; so is {@code costBound}
 * @param gap hosts / lowerBound - 1
 * @param costGap cost / costBound - 1
 */
public record PackResult(
    List<String> inputs,
    boolean synthetic,
    long seed,
    SettingsUsed settings,
    long gaps,
    long seriesWithGaps,
    String basis,
    @Nullable List<String> metricsAtPastPeak,
    @Nullable Long seriesAtPastPeak,
    @Nullable String unforecast,
    @Nullable Integer seriesEnded,
    @Nullable String ended,
    int series,
    int steps,
    int hosts,
    @Nullable Double expectedOverload,
    @Nullable RiskFigures risk,
    int lowerBound,
    double gap,
    @Nullable Double cost,
    @Nullable Double costBound,
    @Nullable Double costGap,
    @Nullable Map<String, Integer> hostsByType,
    @Nullable Integer spareHosts,
    Baselines baselines,
    String device,
    double searchSeconds,
    @Nullable Integer hostsBefore,
    @Nullable Double costBefore,
    @Nullable Integer moves,
    @Nullable Integer newSeries,
    @Nullable Integer unknownSeries,
    @Nullable String caution,
    @Nullable EstateFigures estate,
    @Nullable RightSizingFigures rightSizing)
    implements Result {
  private static final String HINDSIGHT = "the whole curves, known in advance";
  private static final String OPTIMAL = ", so this is optimal";
  private static final Pattern SECONDS = Pattern.compile("(\\d+) s\\b");

  /** The hosts that first-fit decreasing needs. */
  public record Baselines(int ffdCurves, int ffdPeaks) {}

  public static PackResult of(
      RunInfo run,
      Optional<KnownLoads> known,
      Optional<Ahead> ahead,
      Placed placed,
      @Nullable EstateFigures estate,
      @Nullable RightSizingFigures rightSizing) {
    HostsUsed hosts = placed.hosts();
    Optional<Placed.Moved> moved = Optional.ofNullable(placed.moved());
    Optional<PlanningWindow> window = ahead.map(Ahead::window);
    Optional<Outlook> outlook = ahead.map(Ahead::outlook);
    return new PackResult(
        run.inputs(),
        run.synthetic(),
        run.seed(),
        run.settings(),
        known.map(KnownLoads::gaps).orElse(0L),
        known.map(KnownLoads::seriesWithGaps).orElse(0L),
        ahead.map(Ahead::basis).orElse(known.isPresent() ? HINDSIGHT : Remarks.SIZES),
        ahead.map(Ahead::metricsAtPastPeak).orElse(null),
        ahead.map(Ahead::seriesAtPastPeak).orElse(null),
        ahead.map(Ahead::unforecast).orElse(null),
        window.map(PlanningWindow::ended).map(List::size).orElse(null),
        window.map(Remarks::ended).orElse(null),
        placed.series(),
        placed.steps(),
        hosts.count(),
        placed
            .risk()
            .map(Placed.Risk::expectedOverload)
            .orElse(known.isPresent() && ahead.isEmpty() ? 0 : Double.NaN),
        placed
            .risk()
            .map(
                risk ->
                    RiskFigures.of(
                        ahead.orElseThrow(), outlook.orElseThrow(), risk, run.settings().metrics()))
            .orElse(null),
        placed.lowerBound(),
        (double) hosts.count() / placed.lowerBound() - 1,
        hosts.cost(),
        placed.costBound(),
        Math.max(0, hosts.cost() / placed.costBound() - 1),
        hosts.byType(),
        placed.spares(),
        placed.baselines(),
        placed.device(),
        placed.seconds(),
        moved.map(way -> way.before().count()).orElse(null),
        moved.map(way -> way.before().cost()).orElse(null),
        moved.map(Placed.Moved::moves).orElse(null),
        moved.map(Placed.Moved::newSeries).orElse(null),
        moved.map(Placed.Moved::unknownSeries).orElse(null),
        moved.map(Placed.Moved::caution).orElse(null),
        estate,
        rightSizing);
  }

  int spares() {
    return spareHosts == null ? 0 : spareHosts;
  }

  /** Null unless the hosts have costs. */
  @Nullable String costText() {
    return text(cost);
  }

  @Nullable String costBoundText() {
    return text(costBound);
  }

  /** Whether the bounds are for the very loads that the plan is for. */
  boolean hasExactBound() {
    return basis.equals(HINDSIGHT) || basis.equals(Remarks.SIZES);
  }

  /** What they are for otherwise. */
  String boundedLoads() {
    return risk == null ? "these levels" : "the mean loads alone";
  }

  private String boundText() {
    boolean byCost = costText() != null;
    String bound = byCost ? String.valueOf(costBoundText()) : Words.figure(lowerBound);
    if (!hasExactBound()) {
      return bound + " for " + boundedLoads();
    }
    if (byCost && costGap != null) {
      return bound + (costGap <= Rules.ROUNDING ? OPTIMAL : ", a gap of " + Words.percent(costGap));
    }
    return bound + (lowerBound == hosts ? OPTIMAL : "");
  }

  private @Nullable String text(@Nullable Double amount) {
    return amount == null || estate == null || estate.costColumn() == null
        ? null
        : estate.cost(amount);
  }

  @Override
  public String command() {
    return "pack";
  }

  /** The summary gives the horizon in seconds, and this in the unit that suits it. */
  String readableBasis() {
    return SECONDS
        .matcher(basis)
        .replaceFirst(seconds -> Words.duration(Double.parseDouble(seconds.group(1))));
  }

  @Override
  public void describe(ConsoleTable table) {
    table
        .synthetic(synthetic)
        .row("gaps", Remarks.gaps(gaps, seriesWithGaps))
        .row("basis", readableBasis())
        .row("unforecast", unforecast)
        .row("ended", ended)
        .row("series", series)
        .row("hosts", hosts)
        .row("by type", Remarks.types(hostsByType))
        .row("spare hosts", spareHosts == null ? null : Words.figure(spareHosts));
    table.row("cost", costText());
    if (risk != null && expectedOverload != null) {
      risk.describe(expectedOverload, costText() != null, hosts - spares(), table);
    }
    table.row("lower bound", boundText());
    if (steps == 1) {
      table.row("first fit", baselines.ffdPeaks);
    } else {
      table
          .row("first fit, by curves", baselines.ffdCurves)
          .row("first fit, by peaks", baselines.ffdPeaks);
    }
    table.row("search", Words.duration(searchSeconds) + " on " + device);
    if (hostsBefore != null && moves != null) {
      table
          .row("hosts before", hostsBefore)
          .row("cost before", text(costBefore))
          .row("moves", moves)
          .row("caution", caution);
    }
    if (estate != null) {
      estate.describe(table);
    }
    if (rightSizing != null) {
      rightSizing.describe(table);
    }
  }
}
