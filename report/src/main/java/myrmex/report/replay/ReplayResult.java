package myrmex.report.replay;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.queue.load.Capacity;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.site.Calibration;
import myrmex.queue.site.HoldOut;
import myrmex.queue.site.Inference;
import myrmex.queue.study.Change;
import myrmex.queue.study.FewestCores;
import myrmex.queue.study.Outcome;
import myrmex.queue.study.Question;
import myrmex.queue.study.QueueFigures;
import myrmex.queue.study.Study;
import myrmex.queue.study.Target;
import myrmex.queue.study.Trust;
import myrmex.queue.usage.Pseudonyms;
import myrmex.report.ConsoleTable;
import myrmex.report.LogSource;
import myrmex.report.Result;
import org.jspecify.annotations.Nullable;

/**
 * A log's waits on other sizes and under other policies. What the log does not show is NaN.
 *
 * @param capacity as {@code usage} finds it
 * @param jobs those that are counted, whether or not a size can take them
 * @param weeks those in which they were submitted
 * @param policies their figures on the first size
 * @param baseline the site's own size, under the policy that is most like its own
 * @param test null for a plain replay, and where {@code trust} says why
 */
public record ReplayResult(
    List<String> inputs,
    Settings settings,
    boolean synthetic,
    boolean simulated,
    boolean anonymised,
    String format,
    long ownCores,
    Capacity capacity,
    long jobs,
    SpecialJobs specialJobs,
    List<TooLarge> tooLarge,
    int weeks,
    QueueFigures logged,
    Map<String, QueueFigures> policies,
    Row baseline,
    List<Row> results,
    @Nullable TargetSizes target,
    Trust trust,
    @Nullable HoldOut test,
    List<Inference> inferred,
    List<Finding> findings)
    implements Result {
  public static final String COMMAND = "replay";
  private static final int MOST_IDS = 10;

  /**
   * The options, as they were resolved.
   *
   * @param policiesLeftOut those of the default that would have taken too long
   */
  public record Settings(
      List<Long> cores,
      List<String> policies,
      List<String> policiesLeftOut,
      boolean plain,
      double load,
      long seed,
      int steps,
      List<String> without,
      @Nullable Double since,
      @Nullable Double until) {}

  /**
   * The jobs that need a rule.
   *
   * @param loadOnly they still run, or are from outside the range
   * @param incomplete runs without a submit time, a duration or cores, which are left out
   */
  public record SpecialJobs(
      long outranRequest, long withoutRequest, long loadOnly, long incomplete) {}

  /** The jobs that a size leaves out. */
  public record TooLarge(long cores, long jobs, List<String> firstIds) {}

  /**
   * One size under one policy. Its changes are from the baseline.
   *
   * @param sameJobs false if it leaves out other jobs than the baseline does
   */
  public record Row(
      long cores,
      String policy,
      QueueFigures figures,
      long tooLargeJobs,
      boolean sameJobs,
      Change waitChange,
      Change slowdownChange) {
    static Row of(Outcome outcome, Study study) {
      long cores = outcome.trial().cores();
      return new Row(
          cores,
          outcome.trial().policy(),
          outcome.figures(),
          study.tooLarge().getOrDefault(cores, List.of()).size(),
          outcome.hasSameJobsAs(study.baseline()),
          study.waitChange(outcome, study.baseline()),
          study.slowdownChange(outcome, study.baseline()));
    }
  }

  /**
   * The answer to {@code --target-wait}.
   *
   * @param loggedWaitS the same quantile in the log
   */
  public record TargetSizes(
      double waitS, double quantile, double loggedWaitS, Map<String, FewestCores> policies) {}

  /** The runs that the log could not give are {@code incomplete}. */
  public static ReplayResult of(LogSource source, Study study, long incomplete, Pseudonyms names) {
    Question question = study.question();
    List<Row> rows = study.outcomes().stream().map(outcome -> Row.of(outcome, study)).toList();
    Map<String, QueueFigures> first = new LinkedHashMap<>();
    rows.forEach(row -> first.putIfAbsent(row.policy(), row.figures()));
    List<LoggedJob> counted = study.workload().jobs().stream().filter(LoggedJob::counted).toList();
    Optional<Calibration> calibration = Optional.ofNullable(study.calibration());
    Target target = question.target();
    List<TooLarge> tooLarge =
        study.tooLarge().entrySet().stream()
            .map(
                size ->
                    new TooLarge(
                        size.getKey(),
                        size.getValue().size(),
                        size.getValue().stream().limit(MOST_IDS).map(LoggedJob::id).toList()))
            .toList();
    return new ReplayResult(
        names.hides() ? List.of() : List.of(source.input()),
        new Settings(
            rows.stream().map(Row::cores).distinct().toList(),
            List.copyOf(first.keySet()),
            question.leftOutOf(first.keySet()),
            question.plain(),
            question.load(),
            question.colony().seed(),
            question.colony().steps(),
            question.colony().without().stream().sorted().map(Object::toString).toList(),
            source.range().sinceSeconds(),
            source.range().untilSeconds()),
        source.synthetic(),
        true,
        names.hides(),
        source.format(),
        study.ownCores(),
        study.workload().capacity(),
        counted.size(),
        new SpecialJobs(
            counted.stream()
                .filter(job -> job.requestS() > 0 && job.runS() > job.requestS())
                .count(),
            counted.stream().filter(job -> !(job.requestS() > 0)).count(),
            study.workload().jobs().size() - counted.size(),
            incomplete),
        tooLarge,
        study.scorer().weeks(),
        study.logged().all(),
        first,
        Row.of(study.baseline(), study),
        rows,
        target == null
            ? null
            : new TargetSizes(
                target.waitS(),
                target.quantile(),
                study.loggedQuantile(target.quantile()),
                study.fewestCores()),
        study.trust(),
        calibration.map(Calibration::test).orElse(null),
        calibration.map(Calibration::inferred).orElse(List.of()).stream()
            .map(rule -> renamed(rule, names))
            .toList(),
        new FindingWriter(study, tooLarge).findings());
  }

  private static Inference renamed(Inference rule, Pseudonyms names) {
    String user = rule.user();
    return new Inference(
        rule.kind(),
        user == null ? null : names.user(user),
        rule.queues().stream().map(names::queue).toList(),
        rule.fromS(),
        rule.toS(),
        rule.seconds(),
        rule.cores(),
        rule.jobs(),
        rule.hosts(),
        rule.hours());
  }

  @Override
  public String command() {
    return COMMAND;
  }

  @Override
  public void describe(ConsoleTable table) {
    ReplayConsole.describe(this, table);
  }
}
