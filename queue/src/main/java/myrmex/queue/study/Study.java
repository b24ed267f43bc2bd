package myrmex.queue.study;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.task.TaskRunner;
import myrmex.queue.load.Capacity;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Replay;
import myrmex.queue.replay.Site;
import myrmex.queue.site.Calibration;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a {@link Question}.
 *
 * @param calibration null if the question is plain
 * @param today the site as it is: its own size, the policy that is most like its own, and the
 *     logged load
 * @param baseline the same under the question's load. Changes are measured from it.
 * @param floor null unless most of the baseline's mean wait remains on unlimited cores
 * @param outcomes for each size in turn, one for each policy
 * @param tooLarge for each size that cannot take them all, the counted jobs that it leaves out
 * @param fewestCores by policy; empty without a target
 */
public record Study(
    Question question,
    Workload workload,
    @Nullable Calibration calibration,
    Scorer scorer,
    Score logged,
    Outcome today,
    Outcome baseline,
    @Nullable WaitFloor floor,
    List<Outcome> outcomes,
    SortedMap<Long, List<LoggedJob>> tooLarge,
    Map<String, FewestCores> fewestCores) {

  public static Study of(
      Question question, Workload workload, TaskRunner runner, Consumer<String> progress)
      throws IOException, InterruptedException {
    List<LoggedJob> jobs = workload.jobs();
    Capacity capacity = workload.capacity();
    question.sizes().forEach(size -> size.coresBeside(capacity.mostCores()));
    Calibration calibration = null;
    if (!question.plain()) {
      progress.accept("inferring the site's rules");
      calibration = Calibration.of(jobs, capacity);
    }
    Site site = calibration == null ? Site.plain(capacity.mostCores()) : calibration.site();
    BuiltInPolicy own = calibration == null ? BuiltInPolicy.EASY : calibration.policy();
    long ownCores = capacity.basis() == Capacity.Basis.GIVEN ? capacity.mostCores() : site.cores();

    List<PolicyChoice> policies = question.policiesFor(jobs.size(), own);
    List<String> names = policies.stream().map(PolicyChoice::name).distinct().toList();
    Map<String, PolicyChoice> byName = new HashMap<>();
    byName.put(own.toString(), new PolicyChoice.BuiltIn(own, question.colony()));
    policies.forEach(policy -> byName.put(policy.name(), policy));
    Scorer scorer = new Scorer(workload, question.colony().seed());
    Trials trials = new Trials(scorer, site, byName);

    List<Long> sizes =
        question.sizes().stream().map(size -> size.coresBeside(ownCores)).distinct().toList();
    SortedMap<Long, List<LoggedJob>> tooLarge = tooLarge(trials, sizes, ownCores);
    List<Trial> asked =
        sizes.stream()
            .flatMap(cores -> names.stream().map(name -> new Trial(cores, name, question.load())))
            .toList();
    Trial today = new Trial(ownCores, own.toString(), 1);
    Trial baseline = new Trial(ownCores, own.toString(), question.load());
    List<Trial> all = new ArrayList<>(asked);
    all.addAll(List.of(today, baseline));
    progress.accept("replaying under " + String.join(", ", names));
    Map<Trial, Outcome> outcomes =
        trials.run(all, new Outcome.Scoring(asked.size() == 1 ? asked.get(0) : null), runner);

    Outcome base = Objects.requireNonNull(outcomes.get(baseline));
    Target target = question.target();
    return new Study(
        question,
        workload,
        calibration,
        scorer,
        scorer.logged(ownCores),
        Objects.requireNonNull(outcomes.get(today)),
        base,
        question.plain() || tooLarge.containsKey(ownCores)
            ? null
            : WaitFloor.of(trials, base, runner),
        asked.stream().map(outcomes::get).toList(),
        tooLarge,
        target == null
            ? Map.of()
            : new TargetSearch(trials, target, question.load())
                .run(names, ownCores, runner, progress));
  }

  private static SortedMap<Long, List<LoggedJob>> tooLarge(
      Trials trials, List<Long> sizes, long ownCores) {
    List<LoggedJob> jobs = trials.scorer().jobs();
    SortedMap<Long, List<LoggedJob>> tooLarge = new TreeMap<>();
    sizes.forEach(cores -> tooLarge.put(cores, List.of()));
    long largest = tooLarge.lastKey();
    tooLarge.put(ownCores, List.of());
    tooLarge.replaceAll(
        (cores, unused) -> {
          BitSet fitting = trials.replayOn(cores, 1).fitting();
          return IntStream.range(0, jobs.size())
              .filter(job -> !fitting.get(job) && jobs.get(job).counted())
              .mapToObj(jobs::get)
              .toList();
        });
    tooLarge.values().removeIf(List::isEmpty);
    if (tooLarge.getOrDefault(largest, List.of()).size()
        == jobs.stream().filter(LoggedJob::counted).count()) {
      throw new BadInputException(
          "no job fits on --cores %d; the site has %d.".formatted(largest, ownCores));
    }
    return tooLarge;
  }

  public long ownCores() {
    return today.trial().cores();
  }

  /** When each job is submitted, under the question's load. */
  public double[] submits() {
    Site site = calibration == null ? Site.plain(ownCores()) : calibration.site();
    return new Replay(workload.jobs(), site, question.load()).submits();
  }

  public Trust trust() {
    return Trust.of(logged.all(), today.figures(), calibration);
  }

  /** The least wait that this share of the logged ones does not exceed; NaN without any. */
  public double loggedQuantile(double share) {
    return scorer.quantile(workload.jobs().stream().mapToDouble(LoggedJob::waitS).toArray(), share);
  }

  /** The change of the mean wait, from the second outcome to the first. */
  public Change waitChange(Outcome outcome, Outcome base) {
    return scorer.waitChange(outcome.score(), base.score());
  }

  /** Likewise of the mean bounded slowdown. */
  public Change slowdownChange(Outcome outcome, Outcome base) {
    return scorer.slowdownChange(outcome.score(), base.score());
  }
}
