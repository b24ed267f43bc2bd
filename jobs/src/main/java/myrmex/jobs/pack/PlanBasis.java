package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import myrmex.colony.estate.EstateTables;
import myrmex.colony.estate.VmTable;
import myrmex.colony.packing.Demands;
import myrmex.colony.risk.Forecast;
import myrmex.colony.risk.History;
import myrmex.colony.risk.Outlook;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.ForecastPoints;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.Loads;
import myrmex.learning.demand.PastLoads;
import myrmex.learning.demand.PlanningWindow;
import myrmex.report.Words;
import myrmex.report.pack.Ahead;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of a plan, and the loads that it is made for.
 *
 * @param hard what every host must hold outright: the curves in hindsight, the sizes, the peaks of
 *     a short history, or under an outlook the mean loads
 * @param ahead unless the loads are known in advance
 */
record PlanBasis(
    PackInputs inputs,
    List<Curve> measured,
    Optional<KnownLoads> known,
    Demands hard,
    Optional<Ahead> ahead) {
  /** A plan for more than so many times the history's length would rest on nothing checked. */
  private static final int MOST_HISTORIES_AHEAD = 2;

  static PlanBasis read(
      PackFiles files, RiskOptions.Aim aim, @Nullable Path from, long seed, Workspace workspace)
      throws IOException {
    EstateTables tables = files.read(workspace);
    Curves source = files.curves();
    if (source == null) {
      PackInputs sizes =
          PackInputs.forPlan(tables, List.of(), PackInputs.NO_LOADS, from, workspace);
      return new PlanBasis(sizes, List.of(), Optional.empty(), sizes.demands(), Optional.empty());
    }
    PackCurves curves = PackCurves.read(source, tables.metrics(), workspace);
    List<Curve> measured = curves.measured();
    KnownLoads known = curves.withoutGaps();
    // Format version 1 knew no other way than hindsight.
    if (aim.hindsight() || (workspace.continuesVersion1() && aim.forecasts().isEmpty())) {
      PackInputs inputs = PackInputs.forPlan(tables, measured, known.loads(), from, workspace);
      return new PlanBasis(
          inputs, measured, Optional.of(known), inputs.demands(), Optional.empty());
    }

    StoredForecasts forecasts =
        aim.forecasts().isEmpty() ? null : StoredForecasts.read(aim.forecasts(), known, workspace);
    PlanningWindow window = forecasts == null ? windowOf(aim, known) : forecasts.window();
    Loads loads;
    if (forecasts == null) {
      loads = Loads.of(window.active(), known.times());
    } else {
      curves.requireSize(window);
      loads = forecasts.ahead().loads(window.active());
    }
    PackInputs inputs = PackInputs.forPlan(tables, measured, loads, from, workspace);
    PlacementFiles.writeEnded(window, workspace);
    History history =
        historyOf(
            PastLoads.of(known, measured, window.active()),
            known,
            inputs.demands().series(),
            tables.vms());
    Outlook outlook = null;
    if (history.isLongEnough()) {
      workspace.progress(
          "pack: checking the model on "
              + Words.duration((double) history.seconds())
              + " of history");
      outlook = Outlook.of(history, inputs.estate(), window.seconds(), aim.overload(), seed);
      outlook = forecasts == null ? outlook : with(forecasts, outlook, inputs.demands().series());
    }
    return new PlanBasis(
        inputs,
        measured,
        Optional.of(known),
        outlook == null ? history.peaksWith(inputs.demands()) : outlook.meansOf(inputs.demands()),
        Optional.of(
            new Ahead(
                window,
                history.seconds(),
                aim.overload(),
                outlook,
                forecasts == null ? null : forecasts.ahead())));
  }

  private static PlanningWindow windowOf(RiskOptions.Aim aim, KnownLoads known) {
    Long typed = aim.aheadSeconds();
    long step = known.curves().get(0).stepSeconds();
    if (typed != null && (typed < step || typed > MOST_HISTORIES_AHEAD * known.seconds())) {
      throw new BadInputException(
          "--ahead is %s. It must be from one step, %s, to twice the history, %s."
              .formatted(
                  Words.duration((double) typed),
                  Words.duration((double) step),
                  Words.duration(MOST_HISTORIES_AHEAD * (double) known.seconds())));
    }
    return PlanningWindow.of(
        known.curves(),
        known.lastTime(),
        typed == null ? PlanningWindow.usualSeconds(known) : typed);
  }

  /** Of the past's series, and then of any further ones, which stay at their sizes. */
  static History historyOf(PastLoads past, KnownLoads known, List<String> series, VmTable vms) {
    List<double[]> sizes =
        series.stream()
            .map(
                name ->
                    known.metrics().stream()
                        .mapToDouble(metric -> vms.sizeOrWhole(name, metric))
                        .toArray())
            .toList();
    int steps = past.loads().times().length;
    List<double[]> rows = new ArrayList<>(past.loads().values());
    for (double[] own : sizes.subList(rows.size(), sizes.size())) {
      double[] row = new double[own.length * steps];
      Arrays.setAll(row, place -> own[place / steps]);
      rows.add(row);
    }
    return new History(
        past.loads().times(),
        known.curves().get(0).stepSeconds(),
        rows,
        Arrays.copyOf(past.firstSteps(), rows.size()),
        sizes);
  }

  private static Outlook with(StoredForecasts forecasts, Outlook outlook, List<String> series) {
    List<Forecast> tested =
        forecasts.tested().stream()
            .map(window -> StoredForecasts.forecastOf(window, series, ForecastPoints.Point::value))
            .toList();
    return outlook.with(
        StoredForecasts.forecastOf(forecasts.ahead(), series, ForecastPoints.Point::value), tested);
  }

  Optional<Outlook> outlook() {
    return ahead.map(Ahead::outlook);
  }

  /** What each step of a migration, and each spare host, must hold. */
  Demands carried() {
    return outlook().isPresent() ? inputs.demands() : hard;
  }
}
