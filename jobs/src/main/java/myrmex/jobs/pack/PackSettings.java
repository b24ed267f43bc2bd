package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.Budget;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Packer;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.gpu.Device;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.Loads;
import myrmex.learning.demand.PeakClusters;
import myrmex.learning.demand.PlanningWindow;
import myrmex.report.pack.RunInfo;
import myrmex.report.pack.SettingsUsed;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What is packed onto what, and how the search runs. */
record PackSettings(
    Curves curves, HostSize size, Packer.Method method, Budget budget, long seed, Device device) {
  CurveTable openTable(Workspace workspace) throws IOException {
    return size.select(curves.open(workspace));
  }

  /** Refuses series of several kinds, and more values than can be packed. */
  List<Curve> read(CurveTable table, Workspace workspace) throws IOException {
    List<Curve> found = new ArrayList<>();
    long[] longest = {0};
    table.scan(
        curve -> {
          if (curves.kind().isEmpty() || curves.kind().equals(curve.kind())) {
            if (!found.isEmpty() && !found.get(0).kind().equals(curve.kind())) {
              throw new BadInputException(
                  "%s has series of the kinds %s and %s, which do not belong on the same hosts; choose one with --kind."
                      .formatted(
                          workspace.nameOf(curves.ingested()), found.get(0).kind(), curve.kind()));
            }
            found.add(curve);
            longest[0] = Math.max(longest[0], curve.span());
            Demands.requireSize(found.size(), table.metrics().size(), longest[0]);
          }
        });
    if (found.isEmpty()) {
      String none =
          "there is no series" + (curves.kind().isEmpty() ? "" : " of kind " + curves.kind());
      throw curves.range().equals(TimeRange.ALL)
          ? new NoCurvesException(none, "Choose another --kind, or ingest more of the log.")
          : new NoCurvesException(none + " between --since and --until", "Widen that range.");
    }
    return found;
  }

  KnownLoads withoutGaps(List<Curve> read) {
    KnownLoads known = new KnownLoads(size.metrics(), read);
    Demands.requireSize(read.size(), size.metrics().size(), known.times().length);
    return known;
  }

  void requireSize(PlanningWindow window) {
    Demands.requireSize(window.active().size(), size.metrics().size(), window.times().length);
  }

  Packer packerFor(Loads loads) {
    Packer packer = new Packer().method(method).budget(budget).seed(seed).device(device);
    return method == Packer.Method.COLONY ? packer.clusters(PeakClusters.of(loads, seed)) : packer;
  }

  RunInfo runInfo(List<Path> otherInputs, SettingsUsed used, Workspace workspace)
      throws IOException {
    return new RunInfo(
        curves.inputs(workspace, otherInputs.toArray(Path[]::new)),
        curves.isSynthetic(workspace),
        seed,
        used);
  }

  /** These settings, with the options that only a placement or a backtest has. */
  SettingsUsed used(
      @Nullable Integer maxMoves,
      @Nullable Double risk,
      @Nullable List<Double> risks,
      @Nullable Integer epochs,
      @Nullable Double holdout) {
    return new SettingsUsed(
        size.metrics(),
        size.capacity(),
        method.toString(),
        device.toString(),
        budget.isTimed() ? budget.time().toNanos() / 1e9 : null,
        budget.isTimed() ? null : budget.steps(),
        budget.ants() > 0 ? budget.ants() : null,
        budget.islands(),
        budget.rounds(),
        curves.since(),
        curves.until(),
        maxMoves,
        risk,
        risks,
        epochs,
        holdout);
  }
}
