package myrmex.report.schedule;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.Algorithm;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.Solution;
import myrmex.colony.Timetable;
import myrmex.colony.batch.Batch;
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
 * @param cost where that is the objective; likewise the next two
 * @param backgroundNote for the console only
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
    @Nullable ElasticPrices elasticPrices,
    @JsonProperty(access = JsonProperty.Access.WRITE_ONLY) @Nullable String backgroundNote)
    implements Result {

  /** What users and the provider get from a schedule. */
  public record Figures(
      double makespan,
      int slaViolations,
      double loadImbalance,
      double usersCost,
      double providerRevenue) {
    static Figures of(Timetable timetable) {
      return new Figures(
          timetable.schedule().makespan(),
          timetable.violations(),
          timetable.schedule().imbalance(),
          timetable.usersCost(),
          timetable.providerRevenue());
    }
  }

  /** The options, with their defaults filled in. Those that are not used are null. */
  public record Settings(
      Algorithm algorithm,
      String objective,
      @Nullable Double deadline,
      @Nullable Double gap,
      @Nullable Double elasticity,
      @Nullable List<Mechanism> mechanisms,
      @Nullable Boolean antsOnly,
      @Nullable String device,
      @Nullable Double timeSeconds,
      @Nullable Long steps,
      @Nullable Integer ants,
      @Nullable Integer islands,
      @Nullable Integer rounds,
      @Nullable Double since,
      @Nullable Double until) {}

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
    public static ElasticPrices of(Timetable fixed, Timetable elastic) {
      return new ElasticPrices(true, Figures.of(fixed), Figures.of(elastic));
    }
  }

  /** {@code timetable} is that of the solution's schedule. */
  public static ScheduleResult of(
      Batch batch,
      Solution solution,
      Timetable timetable,
      long seed,
      Settings settings,
      @Nullable ElasticPrices elasticPrices) {
    LowerBound proof = solution.proof();
    Figures own = Figures.of(timetable);
    Figures minMin =
        solution.minMin().equals(solution.schedule())
            ? own
            : Figures.of(Timetable.of(batch.problem(), solution.minMin()));
    FleetBatch onFleet = batch instanceof FleetBatch tasks ? tasks : null;
    Slowdown slowdown = onFleet == null ? null : onFleet.slowdown();
    Background background = slowdown == null ? null : Background.of(slowdown);
    boolean forCost = solution.isForCost();
    return new ScheduleResult(
        batch.problem().tasks(),
        batch.problem().machines(),
        solution.makespan(),
        solution.lowerBound(),
        solution.gap(),
        proof.source(),
        proof.certified(),
        Math.min(proof.value(), solution.prices().lowerBound()),
        own.slaViolations(),
        own.loadImbalance(),
        own.usersCost(),
        own.providerRevenue(),
        minMin,
        solution.device(),
        solution.searchSeconds(),
        solution.steps(),
        solution.rounds(),
        seed,
        settings,
        proof.source() == LowerBound.Source.LONGEST_TASK
            ? batch.taskName(solution.prices().longestTask())
            : null,
        batch.inputs(),
        onFleet == null ? null : onFleet.origin().synthetic(),
        background,
        onFleet == null ? null : nullIfEmpty(onFleet.origin().ignoredColumns()),
        onFleet == null ? null : nullIfEmpty(onFleet.fleet().fleet().ignoredColumns()),
        forCost ? solution.schedule().cost() : null,
        forCost ? solution.objectiveBound() : null,
        forCost ? solution.objectiveGap() : null,
        elasticPrices,
        onFleet == null
            ? null
            : ScheduleConsole.backgroundNote(onFleet.fleet().fleet(), background));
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
