package myrmex.report.pack;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import myrmex.colony.packing.Packing;
import myrmex.colony.packing.RunningPlacement;
import myrmex.core.TypedNumber;
import myrmex.learning.demand.ExpectedLoads;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.PlanningWindow;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/**
 * A placement. The components from {@code metricsAtPastPeak} to {@code headroom} are there only
 * with forecasts, and those from {@code hostsBefore} on only with a running placement.
 *
 * @param gaps the steps that were filled in
 * @param gap hosts / lowerBound - 1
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
    @Nullable Long seriesWithLessHeadroom,
    @Nullable String headroom,
    int series,
    int steps,
    int hosts,
    int lowerBound,
    double gap,
    Baselines baselines,
    String device,
    double searchSeconds,
    @Nullable Integer hostsBefore,
    @Nullable Integer moves,
    @Nullable Integer newSeries,
    @Nullable Integer unknownSeries,
    @Nullable String caution)
    implements Result {
  private static final Pattern SECONDS = Pattern.compile("(\\d+) s\\b");

  /** The hosts that first-fit decreasing needs. */
  public record Baselines(int ffdCurves, int ffdPeaks) {}

  /**
   * What was packed in place of the known curves.
   *
   * @param capped how many series' headroom was cut off at a whole host
   */
  public record ByForecast(ExpectedLoads loads, double risk, long capped) {
    private String basis() {
      return String.format(
          Locale.ROOT,
          "the forecast up to %d s ahead, with a risk of %s for each series and step",
          loads.secondsAhead(),
          TypedNumber.format(risk));
    }

    private @Nullable String unforecast() {
      List<String> lacking = new ArrayList<>(loads.metricsAtPastPeak());
      if (loads.seriesAtPastPeak() > 0) {
        lacking.add(loads.seriesAtPastPeak() + " series without a forecast");
      }
      return lacking.isEmpty()
          ? null
          : "the past peak stands in for " + String.join(" and ", lacking);
    }

    private @Nullable String headroom() {
      return capped == 0 ? null : "that of " + capped + " series is cut off at a whole host";
    }
  }

  public static PackResult of(
      RunInfo run,
      KnownLoads known,
      Optional<ByForecast> forecast,
      Optional<RunningPlacement> running,
      Packing packing) {
    Optional<ExpectedLoads> expected = forecast.map(ByForecast::loads);
    Optional<PlanningWindow> window = expected.map(ExpectedLoads::window);
    return new PackResult(
        run.inputs(),
        run.synthetic(),
        run.seed(),
        run.settings(),
        known.gaps(),
        known.seriesWithGaps(),
        forecast.map(ByForecast::basis).orElse("the whole curves, known in advance"),
        expected.map(ExpectedLoads::metricsAtPastPeak).orElse(null),
        expected.map(ExpectedLoads::seriesAtPastPeak).orElse(null),
        forecast.map(ByForecast::unforecast).orElse(null),
        window.map(PlanningWindow::ended).map(List::size).orElse(null),
        window.map(Remarks::ended).orElse(null),
        forecast.map(ByForecast::capped).orElse(null),
        forecast.map(ByForecast::headroom).orElse(null),
        packing.hostOf().length,
        window.map(PlanningWindow::times).orElse(known.times()).length,
        packing.hosts(),
        packing.lowerBound(),
        (double) packing.hosts() / packing.lowerBound() - 1,
        new Baselines(packing.byCurves(), packing.byPeaks()),
        packing.device(),
        packing.seconds(),
        running.map(RunningPlacement::hosts).orElse(null),
        running.map(from -> from.movesTo(packing.hostOf()).size()).orElse(null),
        running.map(RunningPlacement::newSeries).orElse(null),
        running.map(RunningPlacement::unknownSeries).orElse(null),
        running.map(PackResult::cautionOn).orElse(null));
  }

  private static @Nullable String cautionOn(RunningPlacement running) {
    return running.newSeries() + running.unknownSeries() == 0
        ? null
        : "series that --from lacks, placed without a move: %d; its rows for series that are not packed, which take no room: %d"
            .formatted(running.newSeries(), running.unknownSeries());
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
        .row("headroom", headroom)
        .row("series", series)
        .row("hosts", hosts)
        .row("lower bound", lowerBound + (lowerBound == hosts ? ", so this is optimal" : ""))
        .row("first fit, by curves", baselines.ffdCurves)
        .row("first fit, by peaks", baselines.ffdPeaks)
        .row("search", Words.duration(searchSeconds) + " on " + device);
    if (hostsBefore != null && moves != null) {
      table.row("hosts before", hostsBefore).row("moves", moves).row("caution", caution);
    }
  }
}
