package myrmex.report.replay;

import java.util.Optional;
import java.util.Set;
import myrmex.queue.site.Calibration;
import myrmex.queue.site.Inference;
import myrmex.queue.study.Outcome;
import myrmex.queue.study.Study;
import myrmex.report.Figures;

/** What another load does on the site's own size. */
final class LoadFinding {
  /** The rules that make jobs wait whatever the load. */
  private static final Set<Inference.Kind> CALENDAR =
      Set.of(Inference.Kind.OUTAGE, Inference.Kind.TIMETABLE);

  private final Study study;
  private final Outcome baseline;
  private final Comparer compare;

  LoadFinding(Study study) {
    this.study = study;
    this.baseline = study.baseline();
    this.compare = new Comparer(study);
  }

  Optional<Finding> find() {
    double load = study.question().load();
    if (load == 1) {
      return Optional.empty();
    }
    String condition =
        "with %s %s load on the same cores"
            .formatted(Figures.percent(Math.abs(load - 1)), load > 1 ? "more" : "less");
    Calibration calibration = study.calibration();
    boolean paced =
        calibration != null
            && calibration.inferred().stream().map(Inference::kind).anyMatch(CALENDAR::contains);
    boolean backwards = (load - 1) * study.waitChange(baseline, study.today()).share() < 0;
    String caveat =
        paced ? " Part of the waiting is for outages or a timetable, whatever the load." : "";
    return Optional.of(
        new Finding(
            "load",
            paced && backwards
                ? "The simulation cannot tell the mean wait %s, since jobs wait for outages or a timetable."
                    .formatted(condition)
                : compare.headline(condition, baseline, study.today()),
            ((paced && backwards ? "" : compare.evidence(baseline, study.today()))
                    + caveat
                    + " The other findings are for this load.")
                .strip(),
            paced
                ? "Add --plain, to see the part that the cores cause."
                : study.question().target() == null
                    ? "Add --target-wait, to find the cores that this load needs."
                    : "Plan for the cores that the target takes at this load."));
  }
}
