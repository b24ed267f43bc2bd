package myrmex.report.replay;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import myrmex.core.TimeScale;
import myrmex.queue.study.Change;
import myrmex.queue.study.Interval;
import myrmex.queue.study.Outcome;
import myrmex.queue.study.Study;
import myrmex.queue.study.Trust;
import myrmex.report.Figures;
import myrmex.report.Words;

/**
 * Puts the difference of two replays into words. It claims no change that lies within its interval,
 * and gives hours only if the replay is trusted.
 */
final class Comparer {
  static final String LONGER_LOG = "Replay a longer log before you decide.";

  private final Study study;
  private final Outcome baseline;
  private final Trust trust;
  private final long own;

  Comparer(Study study) {
    this.study = study;
    this.baseline = study.baseline();
    this.trust = study.trust();
    this.own = study.ownCores();
  }

  Optional<Outcome> find(long cores, String policy) {
    return Stream.concat(study.outcomes().stream(), Stream.of(baseline))
        .filter(found -> found.trial().cores() == cores && found.trial().policy().equals(policy))
        .findFirst();
  }

  /** Such as "In simulation, with easy++ the mean wait falls by 12%." */
  String headline(String condition, Outcome outcome, Outcome base) {
    return "In simulation, %s %s.".formatted(condition, effect(outcome, base));
  }

  String effect(Outcome outcome, Outcome base) {
    Change change = study.waitChange(outcome, base);
    String effect;
    if (!Double.isFinite(change.share())) {
      effect = "jobs wait, where none did";
    } else if (change.share() == 0) {
      effect = "the mean wait stays the same";
    } else if (change.isNegligible()
        || (change.interval() == null && Math.abs(change.share()) < Change.NEGLIGIBLE)) {
      effect = "the mean wait changes by less than %.0f%%".formatted(100 * Change.NEGLIGIBLE);
    } else if (change.interval() != null && !change.isClearFall() && !change.isClearRise()) {
      effect = "the mean wait shows no clear change";
    } else {
      effect =
          (change.share() >= 2
                  ? "the mean wait is %s times as long"
                      .formatted(Figures.amount(change.share() + 1))
                  : "the mean wait %s by %s"
                      .formatted(
                          change.share() < 0 ? "falls" : "rises",
                          Figures.percent(Math.abs(change.share()))))
              + (change.interval() == null ? ", in a log too short to rule out chance" : "");
    }
    return effect;
  }

  String evidence(Outcome outcome, Outcome base) {
    Change change = study.waitChange(outcome, base);
    Interval interval = change.interval();
    TimeScale scale =
        TimeScale.of(Math.max(base.figures().meanWaitS(), outcome.figures().meanWaitS()));
    String hours =
        trust.trusted() && (interval == null || change.isClearFall() || change.isClearRise())
            ? "It goes from %s to %s. "
                .formatted(
                    scale.format(base.figures().meanWaitS(), 3),
                    scale.format(outcome.figures().meanWaitS(), 3))
            : "";
    if (interval != null) {
      return hours
          + (Phrases.isNil(interval)
              ? "That holds throughout the log."
              : "The 95%% interval of the change is %s.".formatted(Phrases.range(interval)));
    }
    return hours
        + "There is no interval, since %s."
            .formatted(
                Double.isFinite(change.share())
                    ? Phrases.TOO_FEW_WEEKS
                    : "no job waits in the other replay");
  }

  /**
   * Of those asked for, the one that stands best for the site's: the baseline's, or a usual one.
   */
  String usualPolicy() {
    List<String> policies =
        study.outcomes().stream().map(outcome -> outcome.trial().policy()).toList();
    return Stream.of(baseline.trial().policy(), "easy", "conservative", "fair-share", "easy++")
        .filter(policies::contains)
        .findFirst()
        .orElse(policies.get(0));
  }

  /** The other sizes, under one policy. */
  List<Outcome> otherSizes() {
    String policy = usualPolicy();
    return study.outcomes().stream()
        .filter(outcome -> outcome.trial().policy().equals(policy))
        .filter(outcome -> outcome.trial().cores() != own && outcome.hasSameJobsAs(baseline))
        .toList();
  }

  String moreCores(Outcome outcome) {
    long cores = outcome.trial().cores();
    double share = Math.abs((double) cores / own - 1);
    if (share >= Phrases.LEAST_MULTIPLE - 1) {
      return Figures.amount(share + 1) + " times the cores";
    }
    String direction = cores > own ? "more" : "fewer";
    return share < 0.01
        ? Words.count(Math.abs(cores - own), direction + " core")
        : Figures.percent(share) + " " + direction + " cores";
  }
}
