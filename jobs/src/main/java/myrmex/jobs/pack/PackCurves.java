package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.packing.Demands;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.core.TimeRange;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.KnownLoads;
import myrmex.learning.demand.PlanningWindow;

/** The curves of the metrics that are packed, as they were measured. */
record PackCurves(CurveTable table, List<Curve> measured) {
  /** Refuses series of several kinds, and more values than can be packed. */
  static PackCurves read(Curves curves, List<String> metrics, Workspace workspace)
      throws IOException {
    CurveTable table = curves.open(workspace).select(metrics);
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
    return new PackCurves(table, found);
  }

  KnownLoads withoutGaps() {
    KnownLoads known = new KnownLoads(table.metrics(), measured);
    Demands.requireSize(measured.size(), table.metrics().size(), known.times().length);
    return known;
  }

  void requireSize(PlanningWindow window) {
    Demands.requireSize(window.active().size(), table.metrics().size(), window.times().length);
  }
}
