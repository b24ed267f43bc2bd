package myrmex.report.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import myrmex.queue.study.Change;
import myrmex.queue.study.Outcome;
import myrmex.queue.study.Study;
import myrmex.report.Figures;

/** Which policy shortens the waits, and at what cost to the job that waits longest. */
final class PolicyFinding {
  private static final String KIND = "policy";

  /** A policy starves jobs if it multiplies the longest wait by more than this. */
  private static final double STARVING = 2;

  /** How a site gets the policies that common schedulers have. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "fcfs", "strict order of arrival",
          "easy", "order of arrival, with backfill and a reservation for the first job alone",
          "conservative", "order of arrival, with backfill and a reservation for every job",
          "fair-share", "a fair-share priority with backfill");

  private final Study study;
  private final Outcome baseline;
  private final long own;
  private final Comparer compare;

  PolicyFinding(Study study) {
    this.study = study;
    this.baseline = study.baseline();
    this.own = study.ownCores();
    this.compare = new Comparer(study);
  }

  Optional<Finding> find() {
    // On the site's own size, or else on one that takes the same jobs.
    Outcome first =
        study.outcomes().stream()
            .min(
                Comparator.comparing((Outcome outcome) -> outcome.trial().cores() != own)
                    .thenComparing(outcome -> !outcome.hasSameJobsAs(baseline)))
            .orElseThrow();
    long cores = first.trial().cores();
    Outcome base =
        compare
            .find(cores, baseline.trial().policy())
            .or(() -> compare.find(cores, compare.usualPolicy()))
            .orElseThrow();
    List<Outcome> rivals =
        study.outcomes().stream()
            .filter(outcome -> outcome.trial().cores() == cores && outcome.figures().jobs() > 0)
            .filter(outcome -> !outcome.trial().equals(base.trial()))
            .sorted(Comparator.comparingDouble(outcome -> outcome.figures().meanWaitS()))
            .toList();
    if (rivals.isEmpty()) {
      return Optional.empty();
    }

    List<Outcome> better =
        rivals.stream().filter(rival -> study.waitChange(rival, base).isClearFall()).toList();
    Outcome best = better.isEmpty() ? rivals.get(0) : better.get(0);
    Change change = study.waitChange(best, base);
    boolean mayGain = change.interval() == null && change.share() <= -Change.NEGLIGIBLE;
    return Optional.of(
        better.isEmpty() && !mayGain
            ? noGain(rivals, base)
            : gain(best, better.isEmpty() ? rivals : better, base));
  }

  private Finding noGain(List<Outcome> rivals, Outcome base) {
    return new Finding(
        KIND,
        "In simulation, no other policy that was tried gives a clearly shorter mean wait than %s."
            .formatted(base.trial().policy()),
        "Against it, on %s: %s."
            .formatted(
                Phrases.size(base.trial().cores(), own),
                rivals.stream()
                    .map(
                        rival ->
                            rival.trial().policy()
                                + ", "
                                + Phrases.change(study.waitChange(rival, base)))
                    .collect(Collectors.joining("; "))),
        "This gives no reason to change the scheduler for a shorter mean wait.");
  }

  /** The candidates come in the order of their mean waits. */
  private Finding gain(Outcome best, List<Outcome> candidates, Outcome base) {
    boolean clear = study.waitChange(best, base).isClearFall();
    List<String> detail = new ArrayList<>(List.of(compare.evidence(best, base)));
    detail.add("That is on %s.".formatted(Phrases.size(base.trial().cores(), own)));
    detail.add(
        "The mean bounded slowdown changes by %s, and the longest wait by %s."
            .formatted(
                Phrases.change(study.slowdownChange(best, base)),
                Phrases.signed(longest(best, base) - 1)));
    if (clear && base.trial().cores() == own) {
      againstCores(best).ifPresent(detail::add);
    }
    List<Outcome> safe =
        candidates.stream()
            .filter(rival -> !starves(rival, base))
            .filter(rival -> clear || study.waitChange(rival, base).share() <= -Change.NEGLIGIBLE)
            .toList();
    boolean starves = starves(best, base);
    return new Finding(
        KIND,
        "In simulation, with %s in place of %s %s%s."
            .formatted(
                best.trial().policy(),
                base.trial().policy(),
                compare.effect(best, base),
                starves
                    ? ", but the longest wait is %s times as long"
                            .formatted(Figures.amount(longest(best, base)))
                        + instead(safe, base)
                    : ""),
        String.join(" ", detail),
        (starves
                ? "Do not use %s without a guard against starvation, since it more than doubles the longest wait. "
                    .formatted(best.trial().policy())
                : "")
            .concat(
                !clear
                    ? Comparer.LONGER_LOG
                    : safe.isEmpty()
                        ? "No other policy that was tried gains without that."
                        : action(safe, base)));
  }

  /** The longest wait, as a multiple of that of the base. */
  private static double longest(Outcome outcome, Outcome base) {
    return outcome.figures().maxWaitS() / base.figures().maxWaitS();
  }

  private static boolean starves(Outcome outcome, Outcome base) {
    return longest(outcome, base) > STARVING;
  }

  private String instead(List<Outcome> safe, Outcome base) {
    return safe.isEmpty()
        ? ""
        : "; %s gives %s without that"
            .formatted(
                safe.get(0).trial().policy(),
                Phrases.signed(study.waitChange(safe.get(0), base).share()));
  }

  /** What the policy buys, beside what the next larger size does. */
  private Optional<String> againstCores(Outcome best) {
    return compare.otherSizes().stream()
        .filter(larger -> larger.trial().cores() > own)
        .filter(larger -> larger.trial().policy().equals(baseline.trial().policy()))
        .min(Comparator.comparingLong(larger -> larger.trial().cores()))
        .map(
            larger -> {
              Change change = study.waitChange(best, larger);
              return "It gains %s %s do."
                  .formatted(
                      change.isClearFall()
                          ? "more than"
                          : change.isClearRise() || !Double.isFinite(change.share())
                              ? "less than"
                              : "neither clearly more nor less than",
                      compare.moreCores(larger));
            });
  }

  /** For the first of these policies, which all gain clearly. */
  private String action(List<Outcome> better, Outcome base) {
    Optional<Outcome> common =
        better.stream().filter(rival -> SETTINGS.containsKey(rival.trial().policy())).findFirst();
    String name = better.get(0).trial().policy();
    if (SETTINGS.containsKey(name)) {
      return "Try %s, if the scheduler is not set so already: %s."
          .formatted(name, SETTINGS.get(name));
    }
    return "See in waits.csv who gains and who loses, since %s takes more than a setting."
            .formatted(name)
        + common
            .map(
                rival ->
                    " The best that a setting gives is %s: %s."
                        .formatted(
                            Phrases.signed(study.waitChange(rival, base).share()),
                            SETTINGS.get(rival.trial().policy())))
            .orElse("");
  }
}
