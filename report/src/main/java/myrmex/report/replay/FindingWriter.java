package myrmex.report.replay;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.queue.site.HoldOut;
import myrmex.queue.study.Outcome;
import myrmex.queue.study.Study;
import myrmex.queue.study.Trust;
import myrmex.report.Words;
import myrmex.report.replay.ReplayResult.TooLarge;

/** Lists the findings of a study, and after them what limits them. */
final class FindingWriter {
  static final String TRUST = "trust";
  private static final int MOST_LISTED = 3;

  private final Study study;
  private final List<TooLarge> tooLarge;
  private final Outcome baseline;
  private final Trust trust;
  private final long own;

  FindingWriter(Study study, List<TooLarge> tooLarge) {
    this.study = study;
    this.tooLarge = tooLarge;
    this.baseline = study.baseline();
    this.trust = study.trust();
    this.own = study.ownCores();
  }

  List<Finding> findings() {
    return Stream.of(
            new TargetFinding(study).find(),
            new LoadFinding(study).find(),
            new SizeFinding(study).find(),
            RulesFinding.of(study),
            new PolicyFinding(study).find(),
            leftOut(),
            doubt())
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Finding> leftOut() {
    if (tooLarge.isEmpty()) {
      return Optional.empty();
    }
    TooLarge most = tooLarge.get(0);
    boolean differ = study.outcomes().stream().anyMatch(other -> !other.hasSameJobsAs(baseline));
    return Optional.of(
        new Finding(
            "too_large",
            "On %s, %s too large and left out%s."
                .formatted(
                    Phrases.size(most.cores(), own),
                    Words.count(most.jobs(), "job is", "jobs are"),
                    differ ? ", so not all sizes can be compared" : ""),
            "%s %s. A size that drops jobs has less to do, and its waits may look shorter for that."
                .formatted(
                    most.jobs() == 1 ? "It is" : "They begin with",
                    Words.list(
                        most.firstIds().stream().limit(MOST_LISTED).map(Words::name).toList())),
            "See in too_large.csv whether the site can do without them."));
  }

  private Optional<Finding> doubt() {
    if (trust.trusted()) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            TRUST,
            Words.sentence(
                Phrases.match(trust, baseline.trial().policy(), study.question().load())),
            "So these findings give only relative changes."
                + (trust.untested() == null && trust.error() < -HoldOut.TOLERANCE
                    ? " Much of the logged waiting has causes that the replay lacks, and cores or a policy may not touch that part."
                    : " Those too are estimates."),
            study.question().plain() && trust.untested() == null
                ? "Replay without --plain, which adds the rules that the log shows."
                : "Do not quote the simulated hours as what users will see."));
  }
}
