package myrmex.report.schedule;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import myrmex.colony.Goal;
import myrmex.colony.TimelineSolution;
import myrmex.colony.Workload;
import myrmex.colony.batch.Batch;
import myrmex.colony.batch.FleetBatch;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.TimeScale;
import myrmex.report.ConsoleTable;
import myrmex.report.Words;
import myrmex.report.schedule.ScheduleResult.Background;
import myrmex.report.schedule.ScheduleResult.ElasticPrices;
import myrmex.report.schedule.ScheduleResult.Figures;
import org.jspecify.annotations.Nullable;

/** What the schedule stage prints: lines of progress, and the closing table. */
public final class ScheduleConsole {
  /** Enough to tell a makespan from a bound that is a thousandth of a percent below it. */
  private static final int TIME_DIGITS = 6;

  private ScheduleConsole() {}

  public static String progressLine(
      Batch batch, ScheduleResult.Settings settings, TimelineSolution best) {
    String when =
        best.rounds() == 0
            ? "first schedule"
            : "round " + best.rounds() + " of " + settings.rounds();
    Goal.Objective objective = best.goal().objective();
    double value = best.value();
    TimeScale scale = batch instanceof FleetBatch ? TimeScale.of(value) : null;
    String what =
        switch (objective) {
          case MAKESPAN -> "makespan " + time(value, scale);
          case COST -> "cost " + number(value);
          case MEAN_WAIT -> "mean wait " + time(value, scale);
        };
    String phase = "";
    if (settings.deadline() != null && settings.mechanisms() != null) {
      phase = objective == Goal.Objective.COST ? ", lowering cost" : ", meeting the deadline";
    }
    return "schedule%s: %s: %s, gap %s".formatted(phase, when, what, percent(best.gap()));
  }

  static void describe(ScheduleResult result, ConsoleTable table) {
    TimeScale scale = result.timeScale();
    Figures minMin = result.minMin();
    table
        .synthetic(Objects.equals(result.synthetic(), true))
        .row("background load", result.backgroundNote())
        .row("ignored columns", quoted(result.ignoredColumns()))
        .row("ignored fleet columns", quoted(result.ignoredFleetColumns()))
        .row("checked", result.checked() == null ? null : checkNote(result.checked()))
        .row(
            "requests of 0",
            result.filledRequests() == null ? null : result.filledRequests().describe())
        .row("negatives taken as 0", Objects.toString(result.negativeAsZero(), null))
        .row("sharing", result.sharingNote())
        .row("tasks", result.tasks())
        .row("machines", result.machines())
        .row(
            "makespan",
            beside(result.makespan(), "Min-min", minMin.makespan(), value -> time(value, scale)))
        .row("lower bound", time(result.lowerBound(), scale) + proofOf(result));
    describeObjective(result, table);
    new RentalFigures(result).describe(table);
    table.row(
        "SLA violations",
        beside(result.slaViolations(), "Min-min", minMin.slaViolations(), ScheduleConsole::number));
    Figures own =
        new Figures(
            result.makespan(),
            result.slaViolations(),
            result.loadImbalance(),
            result.usersCost(),
            result.providerRevenue(),
            result.meanWaitS());
    // Under billing most VMs may be left unrented on purpose.
    boolean wholeFleet = result.settings().billingSeconds() == null;
    compare(table, "", own, "Min-min", minMin, wholeFleet);
    table.row("device", result.device()).row("search", Words.duration(result.searchSeconds()));
    ElasticPrices prices = result.elasticPrices();
    if (prices != null) {
      table.row("elastic prices", "simulated, for users who each take the cheapest machine");
      compare(table, "  ", prices.elastic(), "fixed", prices.fixed(), wholeFleet);
    }
  }

  private static void describeObjective(ScheduleResult result, ConsoleTable table) {
    ScheduleResult.Settings settings = result.settings();
    if (result.costGap() == null && result.meanWaitGap() == null) {
      table.row("gap", percent(result.gap()));
    }
    if (result.meanWaitS() != null) {
      double wait = result.meanWaitS();
      TimeScale scale = TimeScale.of(wait);
      Double other = result.minMin().meanWaitS();
      table.row(
          "mean wait",
          other == null
              ? time(wait, scale)
              : beside(wait, "Min-min", other, value -> time(value, scale)));
      if (result.meanWaitLowerBoundS() != null && result.meanWaitGap() != null) {
        table
            .row("bound on wait", time(result.meanWaitLowerBoundS(), scale))
            .row("gap in wait", percent(result.meanWaitGap()));
      }
    }
    if (settings.deadline() != null) {
      table.row("deadline", time(settings.deadline(), result.timeScale()));
    }
    Double period = settings.billingSeconds();
    if (period != null) {
      TimeScale scale = result.timeScale() == null ? null : TimeScale.of(period);
      table.row("billing period", time(period, scale));
    }
    if (result.cost() != null && (period != null || result.costGap() != null)) {
      table.row("cost", number(result.cost()));
    }
    if (result.costLowerBound() != null && result.costGap() != null) {
      table
          .row("bound on cost", number(result.costLowerBound()))
          .row("gap in cost", percent(result.costGap()));
    }
  }

  private static String checkNote(ScheduleResult.Checked checked) {
    if (!checked.starts()) {
      return checked.file() + " has no starts, so its tasks go in turn, as early as they fit";
    }
    return checked.file()
        + " is valid"
        + (checked.tolerance() == 0
            ? ""
            : " to within a rounding of %s; starts that came too early were put back"
                .formatted(number(checked.tolerance())));
  }

  /** Why tasks do not share VMs, if some do not. */
  static @Nullable String sharingNote(
      FleetBatch batch, Workload workload, ScheduleResult.Settings settings) {
    if (Objects.equals(settings.exclusive(), true)) {
      return "none, by --exclusive";
    }
    long whole =
        IntStream.range(0, workload.tasks()).filter(workload.requests()::takesWholeMachine).count();
    if (whole == 0 || batch.origin().filledRequests() != null) {
      return null;
    }
    return whole == workload.tasks()
        ? "none, since no task requests cpu or memory"
        : Words.count(whole, "task takes", "tasks take")
            + " a whole VM, for want of a cpu or memory request";
  }

  static @Nullable String backgroundNote(Fleet fleet, @Nullable Background background) {
    if (background == null) {
      return fleet.backgrounds().isEmpty() ? null : "left out, since there is no forecast";
    }
    DoubleSummaryStatistics loads =
        background.rows().stream().mapToDouble(Background.Row::load).summaryStatistics();
    return String.format(
        Locale.ROOT,
        "%.1f%% to %.1f%% on %d of %d fleet rows, by %s",
        100 * loads.getMin(),
        100 * loads.getMax(),
        loads.getCount(),
        fleet.types().size(),
        background.by());
  }

  private static String proofOf(ScheduleResult result) {
    return switch (result.boundFrom()) {
      case LONGEST_TASK ->
          " (set by the longest task alone, "
              + BadInputException.quote(String.valueOf(result.boundTask()))
              + ")";
      case FILLINGS -> " (by the best fillings of each type of VM)";
      case CRITICAL_PATH -> " (by the critical path)";
      case WORK -> " (by the work against the VMs' capacity)";
      case SEARCH -> " (by the exact search)";
      case PRICES, TASK_PRICES -> "";
    };
  }

  private static void compare(
      ConsoleTable table,
      String indent,
      Figures own,
      String name,
      Figures other,
      boolean wholeFleet) {
    table
        .row(
            indent + "load imbalance",
            wholeFleet
                ? beside(own.loadImbalance(), name, other.loadImbalance(), ScheduleConsole::percent)
                : null)
        .row(
            indent + "users' cost",
            beside(own.usersCost(), name, other.usersCost(), ScheduleConsole::number))
        .row(
            indent + "provider's revenue",
            beside(own.providerRevenue(), name, other.providerRevenue(), ScheduleConsole::number));
  }

  private static String beside(
      double own, String name, double other, DoubleFunction<String> format) {
    return format.apply(own) + " (" + name + ": " + format.apply(other) + ")";
  }

  private static @Nullable String quoted(@Nullable List<String> columns) {
    return columns == null
        ? null
        : String.join(", ", columns.stream().map(BadInputException::quote).toList());
  }

  private static String time(double time, @Nullable TimeScale scale) {
    return scale == null ? number(time) : scale.format(time, TIME_DIGITS);
  }

  private static String number(double value) {
    BigDecimal shown = new BigDecimal(value, new MathContext(9)).stripTrailingZeros();
    return Math.abs(shown.scale()) > 15 ? shown.toString() : shown.toPlainString();
  }

  private static String percent(double share) {
    return Double.isFinite(share) ? String.format(Locale.ROOT, "%.4f%%", 100 * share) : "unbounded";
  }
}
