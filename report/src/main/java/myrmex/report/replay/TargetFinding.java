package myrmex.report.replay;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import myrmex.queue.study.FewestCores;
import myrmex.queue.study.Study;
import myrmex.queue.study.Target;
import myrmex.queue.study.Trust;
import myrmex.report.Words;

/** The cores that a target takes. */
final class TargetFinding {
  private final Study study;
  private final Trust trust;
  private final long own;

  TargetFinding(Study study) {
    this.study = study;
    this.trust = study.trust();
    this.own = study.ownCores();
  }

  Optional<Finding> find() {
    Target target = study.question().target();
    if (target == null) {
      return Optional.empty();
    }
    Map<String, FewestCores> found = study.fewestCores();
    String policy = new Comparer(study).usualPolicy();
    FewestCores fewest = Objects.requireNonNull(found.get(policy));
    Long cores = fewest.cores();
    String aim = Phrases.target(target.quantile(), target.waitS());
    String doubt = trust.trusted() ? "" : ", but the replay's hours are not to be trusted";
    String others =
        found.entrySet().stream()
            .filter(other -> !other.getKey().equals(policy))
            .map(
                other ->
                    " Under %s: %s."
                        .formatted(other.getKey(), Phrases.fewest(other.getValue(), own)))
            .collect(Collectors.joining());
    if (cores == null) {
      return Optional.of(
          new Finding(
              "target",
              "In simulation, no size keeps %s under %s%s.".formatted(aim, policy, doubt),
              "Even unlimited cores give %s, since jobs also wait for holds, outages or limits.%s"
                  .formatted(Words.duration(fewest.waitS()), others),
              "Look at the inferred rules, or choose a longer target."));
    }
    return Optional.of(
        new Finding(
            "target",
            "In simulation, it takes %s to keep %s under %s%s."
                .formatted(Phrases.size(cores, own), aim, policy, doubt),
            (Double.isNaN(fewest.waitOneFewerS())
                    ? "The largest job needs that many."
                    : "One core fewer misses the target. Waits do not fall steadily with size, so a few sizes nearby may differ.")
                + others,
            trust.trusted()
                ? "Leave a margin for growth, which --load can tell."
                : "Use the sizes to compare policies, and not as a promise of that wait."));
  }
}
