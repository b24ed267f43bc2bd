package myrmex.jobs.schedule;

import java.util.Locale;
import myrmex.colony.Goal;
import myrmex.colony.Scheduler;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.jobs.stage.SmallShareConverter;
import myrmex.jobs.stage.TimeConverter;
import myrmex.report.schedule.ScheduleResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that say what a schedule should achieve. */
final class ObjectiveOptions {
  enum Objective {
    MAKESPAN,
    COST;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  @Option(
      names = "--objective",
      paramLabel = "NAME",
      description = "makespan, the default, or cost: the cheapest schedule that meets --deadline.")
  private Objective objective = Objective.MAKESPAN;

  @Option(
      names = "--deadline",
      paramLabel = "D",
      converter = Deadline.class,
      description =
          "When all tasks must have ended: seconds, the matrix's unit, or a time such as 8h.")
  private @Nullable Double deadline;

  @Option(
      names = "--gap",
      paramLabel = "SHARE",
      converter = Share.class,
      description = "Stop once the objective is proven this near the best, such as 0.5%%.")
  private @Nullable Double gap;

  @Option(
      names = "--elasticity",
      paramLabel = "E",
      arity = "0..1",
      fallbackValue = "1",
      description =
          "Also simulate prices that follow demand; the smaller E, the more they move. E defaults to 1.")
  private @Nullable Double elasticity;

  @Option(
      names = "--arrivals",
      description =
          "Minimise the mean wait from release to start. A trace keeps its own arrival times; a task list needs the column release.")
  private boolean arrivals;

  @Option(
      names = "--billing",
      paramLabel = "PERIOD",
      converter = Deadline.class,
      description =
          "Pay for a VM from its start to its stop, idle or not, in whole periods such as 1h or 1s. Default: only its busy time.")
  private @Nullable Double billing;

  void check(AlgorithmChoice algorithm) {
    if (arrivals && (objective == Objective.COST || deadline != null)) {
      throw new BadInputException(
          "--arrivals minimises the mean wait, so it goes with neither --objective cost nor --deadline. A task list's release times hold without it.");
    }
    if ((objective == Objective.COST) != (deadline != null)) {
      throw new BadInputException(
          "--objective cost and --deadline go together; give both or neither.");
    }
    if (deadline != null && algorithm.builtIn().isPresent() && !algorithm.usesIslands()) {
      throw new BadInputException(
          "--algorithm " + algorithm + " only shortens the makespan; use colony for a cost.");
    }
    if (elasticity != null && !(elasticity > 0 && Double.isFinite(elasticity))) {
      throw new BadInputException(
          "--elasticity is " + elasticity + "; it must be above 0, such as 1.");
    }
    applyTo(new Scheduler()); // Refuses a deadline, a period or a gap out of range.
  }

  void applyTo(Scheduler scheduler) {
    if (deadline != null) {
      scheduler.cheapestWithin(deadline);
    }
    if (arrivals) {
      scheduler.leastMeanWait();
    }
    if (billing != null) {
      scheduler.billing(billing);
    }
    if (gap != null) {
      scheduler.stopAtGap(gap);
    }
  }

  String name() {
    return arrivals ? ScheduleResult.Settings.MEAN_WAIT : objective.toString();
  }

  Goal goal() {
    Scheduler scheduler = new Scheduler();
    applyTo(scheduler);
    return scheduler.goal();
  }

  boolean arrivals() {
    return arrivals;
  }

  @Nullable Double billingSeconds() {
    return billing;
  }

  @Nullable Double deadline() {
    return deadline;
  }

  @Nullable Double gap() {
    return gap;
  }

  @Nullable Double elasticity() {
    return elasticity;
  }

  private static double number(String typed, String text) {
    try {
      return TypedNumber.parse(text.strip());
    } catch (NumberFormatException e) {
      throw new TypeConversionException("'" + typed + "', " + e.getMessage());
    }
  }

  static final class Deadline implements ITypeConverter<Double> {
    @Override
    public Double convert(String typed) {
      return typed.matches(".*[a-zA-Z]")
          ? new TimeConverter().convert(typed).toNanos() / 1e9
          : number(typed, typed);
    }
  }

  static final class Share extends SmallShareConverter {
    Share() {
      super(0.05);
    }
  }
}
