package myrmex.report.schedule;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.Goal;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.Problem;
import myrmex.colony.Solution;
import myrmex.colony.TimelineSolution;
import myrmex.colony.Timetable;
import myrmex.colony.Workload;
import myrmex.colony.batch.Batch;
import myrmex.colony.batch.FilledRequests;
import myrmex.colony.batch.FleetBatch;
import myrmex.colony.batch.LoadForecast;
import myrmex.colony.batch.Slowdown;
import myrmex.core.TimeScale;
import myrmex.report.ConsoleTable;
import myrmex.report.Result;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@code schedule}. Times are in seconds, or in the unit of a matrix.
 *
 * @param boundTask the task that alone sets the bound: its number in a matrix, or its id
 * @param synthetic null for a matrix
 * @param cost null only for the makespan of a plain workload without billing
 * @param costLowerBound where the cost is the objective; likewise its gap
 * @param meanWaitS where tasks have release times, or the mean wait is the objective
 * @param meanWaitLowerBoundS where the mean wait is the objective; likewise its gap
 * @param filledRequests what stood in for a trace's requests of 0
 * @param negativeAsZero how many negative values of a workflow were taken as 0, if any were
 * @param rental with billing
 * @param frontier with billing, where the colony sought the makespan
 * @param backgroundNote for the console only, as is the next
 */
public record ScheduleResult(
    int tasks,
    int machines,
    double makespan,
    double lowerBound,
    double gap,
    LowerBound.Source boundFrom,
    @Nullable Double certifiedBound,
    @Nullable Double lpBound,
    int slaViolations,
    double loadImbalance,
    double usersCost,
    double providerRevenue,
    Figures minMin,
    String device,
    double searchSeconds,
    long searchSteps,
    int rounds,
    long seed,
    Settings settings,
    @Nullable Object boundTask,
    List<String> inputs,
    @Nullable Boolean synthetic,
    @Nullable Background background,
    @Nullable List<String> ignoredColumns,
    @Nullable List<String> ignoredFleetColumns,
    @Nullable Double cost,
    @Nullable Double costLowerBound,
    @Nullable Double costGap,
    @Nullable Double meanWaitS,
    @Nullable Double meanWaitLowerBoundS,
    @Nullable Double meanWaitGap,
    @Nullable FilledRequests filledRequests,
    @Nullable Integer negativeAsZero,
    @Nullable Checked checked,
    @Nullable ElasticPrices elasticPrices,
    @Nullable List<Rented> rental,
    @Nullable List<FrontierPoint> frontier,
    @JsonProperty(access = JsonProperty.Access.WRITE_ONLY) @Nullable String backgroundNote,
    @JsonProperty(access = JsonProperty.Access.WRITE_ONLY) @Nullable String sharingNote)
    implements Result {

  /** What users and the provider get from a schedule. */
  public record Figures(
      double makespan,
      int slaViolations,
      double loadImbalance,
      double usersCost,
      double providerRevenue,
      @Nullable Double meanWaitS) {
    static Figures of(Timetable timetable, Workload workload) {
      return new Figures(
          timetable.makespan(),
          timetable.violations(),
          timetable.imbalance(),
          timetable.usersCost(),
          timetable.providerRevenue(),
          workload.hasReleaseTimes() ? timetable.timeline().meanWait(workload) : null);
    }
  }

  /** The options, with their defaults filled in. Those that are not used are null. */
  public record Settings(
      String algorithm,
      String objective,
      @Nullable Double deadline,
      @Nullable Double gap,
      @Nullable Double elasticity,
      @Nullable Double billingSeconds,
      @Nullable Boolean exclusive,
      @Nullable List<Mechanism> mechanisms,
      @Nullable Boolean antsOnly,
      @Nullable String device,
      @Nullable Double timeSeconds,
      @Nullable Long steps,
      @Nullable Integer ants,
      @Nullable Integer islands,
      @Nullable Integer rounds,
      @Nullable Double since,
      @Nullable Double until) {
    /** The {@code objective} of {@code --arrivals}. The others are named as they are typed. */
    public static final String MEAN_WAIT = "mean-wait";
  }

  /**
   * How the file of {@code --check} was read.
   *
   * @param starts whether it gave them
   * @param tolerance the rounding that its starts were forgiven; 0 if they needed none
   */
  public record Checked(String file, boolean starts, double tolerance) {}

  /** The forecast load that the schedule allows for. */
  public record Background(String from, String by, double windowSeconds, List<Row> rows) {
    /** A row of the fleet that names a series. */
    public record Row(String type, String series, double load, long firstTime) {}

    static Background of(Slowdown slowdown) {
      LoadForecast forecast = slowdown.forecast();
      List<Row> rows = new ArrayList<>();
      slowdown
          .fleet()
          .backgrounds()
          .forEach(
              (row, background) ->
                  rows.add(
                      new Row(
                          slowdown.fleet().types().get(row).name(),
                          background.series(),
                          slowdown.load(row),
                          forecast.start())));
      return new Background(
          forecast.source().name(), forecast.source().basis(), slowdown.windowSeconds(), rows);
    }
  }

  /** What users would choose at fixed and at elastic prices. */
  public record ElasticPrices(boolean simulated, Figures fixed, Figures elastic) {
    public static ElasticPrices of(Timetable fixed, Timetable elastic, Workload workload) {
      return new ElasticPrices(true, Figures.of(fixed, workload), Figures.of(elastic, workload));
    }
  }

  public static ScheduleResult of(
      Batch batch,
      TimelineSolution solution,
      long seed,
      Settings settings,
      @Nullable Checked checked,
      @Nullable ElasticPrices elasticPrices,
      List<FrontierPoint> frontier) {
    Workload workload = solution.workload();
    Solution priced = solution.assignment().orElse(null);
    Figures own = Figures.of(solution.timetable(), workload);
    FleetBatch onFleet = batch instanceof FleetBatch tasks ? tasks : null;
    Slowdown slowdown = onFleet == null ? null : onFleet.slowdown();
    Background background = slowdown == null ? null : Background.of(slowdown);
    boolean forCost = solution.goal().objective() == Goal.Objective.COST;
    boolean forWait = solution.goal().objective() == Goal.Objective.MEAN_WAIT;
    boolean billed = priced == null || settings.billingSeconds() != null;
    return new ScheduleResult(
        workload.tasks(),
        workload.machines(),
        solution.makespan(),
        solution.makespanBound(),
        solution.makespanGap(),
        solution.makespanBoundSource(),
        priced == null ? null : priced.proof().certified(),
        priced == null ? null : Math.min(priced.lowerBound(), priced.prices().lowerBound()),
        own.slaViolations(),
        own.loadImbalance(),
        own.usersCost(),
        own.providerRevenue(),
        Figures.of(solution.minMin(), workload),
        solution.device(),
        solution.searchSeconds(),
        solution.steps(),
        solution.rounds(),
        seed,
        settings,
        solution.makespanBoundSource() == LowerBound.Source.LONGEST_TASK
            ? batch.taskName(priced == null ? lastToEnd(workload) : priced.prices().longestTask())
            : null,
        batch.inputs(),
        onFleet == null ? null : onFleet.origin().synthetic(),
        background,
        onFleet == null ? null : nullIfEmpty(onFleet.origin().ignoredColumns()),
        onFleet == null ? null : nullIfEmpty(onFleet.fleet().fleet().ignoredColumns()),
        forCost ? Double.valueOf(solution.value()) : billed ? own.usersCost() : null,
        forCost ? solution.bound() : null,
        forCost ? solution.gap() : null,
        forWait ? Double.valueOf(solution.value()) : own.meanWaitS(),
        forWait ? solution.bound() : null,
        forWait ? solution.gap() : null,
        onFleet == null ? null : onFleet.origin().filledRequests(),
        batch.zeroed() == 0 ? null : batch.zeroed(),
        checked,
        elasticPrices,
        Rented.of(batch, solution),
        frontier.isEmpty() ? null : frontier,
        onFleet == null
            ? null
            : ScheduleConsole.backgroundNote(onFleet.fleet().fleet(), background),
        onFleet == null ? null : ScheduleConsole.sharingNote(onFleet, workload, settings));
  }

  /** The task that would end last if each began at its release, on its fastest machine. */
  private static int lastToEnd(Workload workload) {
    Problem problem = workload.problem();
    return IntStream.range(0, workload.tasks())
        .boxed()
        .max(
            Comparator.comparingDouble(
                task ->
                    workload.release(task) + problem.timeOnType(task, problem.fastestType(task))))
        .orElseThrow();
  }

  private static @Nullable List<String> nullIfEmpty(List<String> columns) {
    return columns.isEmpty() ? null : columns;
  }

  /**
   * The unit to show times in. Null for a matrix, which is the only input and has no known unit.
   */
  @Nullable TimeScale timeScale() {
    return inputs.size() > 1 ? TimeScale.of(makespan) : null;
  }

  @Override
  public String command() {
    return "schedule";
  }

  @Override
  public void describe(ConsoleTable table) {
    ScheduleConsole.describe(this, table);
  }
}
