package myrmex.report.replay;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.core.TimeScale;
import myrmex.queue.site.Calibration;
import myrmex.queue.site.HoldOut;
import myrmex.queue.site.Inference;
import myrmex.queue.study.Change;
import myrmex.queue.study.FewestCores;
import myrmex.queue.study.Interval;
import myrmex.queue.study.Outcome;
import myrmex.queue.study.Study;
import myrmex.queue.study.Target;
import myrmex.queue.study.Trust;
import myrmex.report.Figures;
import myrmex.report.Words;
import myrmex.report.replay.ReplayResult.TooLarge;

/**
 * Puts a study into words. It compares only replays of the same jobs, claims no change that lies
 * within its interval, and gives hours only if the replay is trusted.
 */
final class FindingWriter {
  static final String TRUST = "trust";
  private static final int MOST_LISTED = 3;
  private static final String LONGER_LOG = "Replay a longer log before you decide.";

  /** The rules that make jobs wait whatever the load. */
  private static final Set<Inference.Kind> CALENDAR =
      Set.of(Inference.Kind.OUTAGE, Inference.Kind.TIMETABLE);

  /** How a site gets the policies that common schedulers have. */
  private static final Map<String, String> SETTINGS =
      Map.of(
          "fcfs", "strict order of arrival",
          "easy", "order of arrival, with backfill and a reservation for the first job alone",
          "conservative", "order of arrival, with backfill and a reservation for every job",
          "fair-share", "a fair-share priority with backfill");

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
    return Stream.of(target(), growth(), size(), policy(), leftOut(), doubt())
        .flatMap(Optional::stream)
        .toList();
  }

  private Optional<Outcome> find(long cores, String policy) {
    return Stream.concat(study.outcomes().stream(), Stream.of(baseline))
        .filter(found -> found.trial().cores() == cores && found.trial().policy().equals(policy))
        .findFirst();
  }

  /** Such as "In simulation, with easy++ the mean wait falls by 12%." */
  private String headline(String condition, Outcome outcome, Outcome base) {
    Change change = study.waitChange(outcome, base);
    String effect;
    if (!Double.isFinite(change.share())) {
      effect = "jobs wait, where none did";
    } else if (change.share() == 0) {
      effect = "the mean wait stays the same";
    } else if (change.isNegligible()) {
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
    return "In simulation, %s %s.".formatted(condition, effect);
  }

  private String evidence(Outcome outcome, Outcome base) {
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
      return hours + "The 95%% interval of the change is %s.".formatted(Phrases.range(interval));
    }
    return hours
        + "There is no interval, since %s."
            .formatted(
                Double.isFinite(change.share())
                    ? Phrases.TOO_FEW_WEEKS
                    : "no job waits in the other replay");
  }

  private Optional<Finding> growth() {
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
                : headline(condition, baseline, study.today()),
            ((paced && backwards ? "" : evidence(baseline, study.today()))
                    + caveat
                    + " The other findings are for this load.")
                .strip(),
            paced
                ? "Add --plain, to see the part that the cores cause."
                : study.question().target() == null
                    ? "Add --target-wait, to find the cores that this load needs."
                    : "Plan for the cores that the target takes at this load."));
  }

  /** The other sizes under one policy: the site's own, if that was asked for. */
  private List<Outcome> otherSizes() {
    String policy =
        study.outcomes().stream()
            .map(outcome -> outcome.trial().policy())
            .filter(baseline.trial().policy()::equals)
            .findFirst()
            .orElse(study.outcomes().get(0).trial().policy());
    return study.outcomes().stream()
        .filter(outcome -> outcome.trial().policy().equals(policy))
        .filter(outcome -> outcome.trial().cores() != own && outcome.hasSameJobsAs(baseline))
        .toList();
  }

  private String moreCores(Outcome outcome) {
    long cores = outcome.trial().cores();
    double share = Math.abs((double) cores / own - 1);
    String direction = cores > own ? "more" : "fewer";
    return share < 0.01
        ? Words.count(Math.abs(cores - own), direction + " core")
        : Figures.percent(share) + " " + direction + " cores";
  }

  private Optional<Finding> size() {
    List<Outcome> sizes = otherSizes();
    if (sizes.isEmpty()) {
      return Optional.empty();
    }
    Outcome first = sizes.get(0);
    String policy = first.trial().policy();
    Outcome base = find(own, policy).orElse(baseline);
    boolean samePolicy = base.trial().policy().equals(policy);
    StringBuilder detail =
        new StringBuilder(
            "%s That is %s against %s, %s %s."
                .formatted(
                    evidence(first, base),
                    Words.count(first.trial().cores(), "core"),
                    Figures.amount((double) own),
                    samePolicy ? "both under" : "which run",
                    base.trial().policy()));
    for (Outcome other : sizes.subList(1, Math.min(sizes.size(), MOST_LISTED))) {
      detail.append(
          " With %s the change is %s."
              .formatted(moreCores(other), Phrases.change(study.waitChange(other, base))));
    }
    return Optional.of(
        new Finding(
            "size",
            headline(
                "with " + moreCores(first) + (samePolicy ? "" : " and " + policy), first, base),
            detail.toString(),
            samePolicy
                ? sizeAction(first.trial().cores() - own, study.waitChange(first, base))
                : "Add own to --cores, to tell the effect of the cores from that of the policy."));
  }

  private static String sizeAction(long added, Change change) {
    String cores = Words.count(Math.abs(added), "core");
    if (change.interval() == null && Double.isFinite(change.share())) {
      return LONGER_LOG;
    }
    if (added < 0) {
      return "Weigh the upper end of that against the cost of running %s.".formatted(cores);
    }
    return change.isClearFall()
        ? "Weigh that against the price of %s.".formatted(cores)
        : "Do not buy %s for shorter waits on this evidence.".formatted(cores);
  }

  private Optional<Finding> policy() {
    // On the site's own size, or else on one that takes the same jobs.
    Outcome first =
        study.outcomes().stream()
            .min(
                Comparator.comparing((Outcome outcome) -> outcome.trial().cores() != own)
                    .thenComparing(outcome -> !outcome.hasSameJobsAs(baseline)))
            .orElseThrow();
    long cores = first.trial().cores();
    Outcome base = find(cores, baseline.trial().policy()).orElse(first);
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
    List<String> detail = new ArrayList<>(List.of(evidence(best, base)));
    detail.add(
        "That is on %s%s."
            .formatted(
                Phrases.size(cores, own),
                rivals.size() == 1
                    ? ""
                    : better.isEmpty()
                        ? ". None of the other policies is clearly better"
                        : ". No other policy has a larger clear gain"));
    if (base.figures().maxWaitS() > 0) {
      detail.add(
          "The mean bounded slowdown changes by %s, and the longest wait by %s."
              .formatted(
                  Phrases.change(study.slowdownChange(best, base)),
                  Phrases.signed(best.figures().maxWaitS() / base.figures().maxWaitS() - 1)));
    }
    if (!better.isEmpty() && cores == own) {
      againstCores(best).ifPresent(detail::add);
    }
    return Optional.of(
        new Finding(
            "policy",
            headline(
                "with %s in place of %s".formatted(best.trial().policy(), base.trial().policy()),
                best,
                base),
            String.join(" ", detail),
            policyAction(best, better, base)));
  }

  /** What the policy buys, beside what the next larger size does. */
  private Optional<String> againstCores(Outcome best) {
    return otherSizes().stream()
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
                      moreCores(larger));
            });
  }

  private String policyAction(Outcome best, List<Outcome> better, Outcome base) {
    if (better.isEmpty()) {
      Change change = study.waitChange(best, base);
      return change.interval() == null && change.share() < 0
          ? LONGER_LOG
          : "This gives no reason to change the scheduler for a shorter mean wait.";
    }
    Optional<Outcome> common =
        better.stream().filter(rival -> SETTINGS.containsKey(rival.trial().policy())).findFirst();
    String name = best.trial().policy();
    if (SETTINGS.containsKey(name)) {
      return "Try %s, if the scheduler is not set so already.".formatted(SETTINGS.get(name));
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

  private Optional<Finding> target() {
    Target target = study.question().target();
    if (target == null) {
      return Optional.empty();
    }
    Map<String, FewestCores> found = study.fewestCores();
    String policy =
        found.containsKey(baseline.trial().policy())
            ? baseline.trial().policy()
            : found.keySet().iterator().next();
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
            Words.sentence(Phrases.match(trust)),
            "So these findings give only relative changes."
                + (trust.untested() == null && trust.error() < -HoldOut.TOLERANCE
                    ? " Much of the logged waiting has causes that the replay lacks, and cores or a policy may not touch that part."
                    : " Those too are estimates."),
            study.question().plain() && trust.untested() == null
                ? "Replay without --plain, which adds the rules that the log shows."
                : "Do not quote the simulated hours as what users will see."));
  }
}
