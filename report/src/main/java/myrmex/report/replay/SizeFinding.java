package myrmex.report.replay;

import java.util.List;
import java.util.Optional;
import myrmex.queue.study.Change;
import myrmex.queue.study.Outcome;
import myrmex.queue.study.Study;
import myrmex.report.Figures;
import myrmex.report.Words;

/** What the other sizes do, of those that take the same jobs. */
final class SizeFinding {
  private static final int MOST_LISTED = 3;

  private final Study study;
  private final Outcome baseline;
  private final long own;
  private final Comparer compare;

  SizeFinding(Study study) {
    this.study = study;
    this.baseline = study.baseline();
    this.own = study.ownCores();
    this.compare = new Comparer(study);
  }

  Optional<Finding> find() {
    List<Outcome> sizes = compare.otherSizes();
    if (sizes.isEmpty()) {
      return Optional.empty();
    }
    Outcome first = sizes.get(0);
    String policy = first.trial().policy();
    Outcome base = compare.find(own, policy).orElse(baseline);
    boolean samePolicy = base.trial().policy().equals(policy);
    StringBuilder detail =
        new StringBuilder(
            "%s That is %s against %s, %s %s."
                .formatted(
                    compare.evidence(first, base),
                    Words.count(first.trial().cores(), "core"),
                    Figures.amount((double) own),
                    samePolicy ? "both under" : "which run",
                    base.trial().policy()));
    for (Outcome other : sizes.subList(1, Math.min(sizes.size(), MOST_LISTED))) {
      detail.append(
          " With %s the change is %s."
              .formatted(compare.moreCores(other), Phrases.change(study.waitChange(other, base))));
    }
    return Optional.of(
        new Finding(
            "size",
            compare.headline(
                "with "
                    + compare.moreCores(first)
                    + (policy.equals(baseline.trial().policy())
                        ? ""
                        : samePolicy ? " under " + policy : " and " + policy),
                first,
                base),
            detail.toString(),
            samePolicy
                ? sizeAction(first.trial().cores() - own, study.waitChange(first, base))
                : "Add own to --cores, to tell the effect of the cores from that of the policy."));
  }

  private static String sizeAction(long added, Change change) {
    String cores = Words.count(Math.abs(added), "core");
    if (change.interval() == null && Double.isFinite(change.share())) {
      return Comparer.LONGER_LOG;
    }
    if (added < 0) {
      return "Weigh the upper end of that against the cost of running %s.".formatted(cores);
    }
    return change.isClearFall()
        ? "Weigh that against the price of %s.".formatted(cores)
        : "Do not buy %s for shorter waits on this evidence.".formatted(cores);
  }
}
