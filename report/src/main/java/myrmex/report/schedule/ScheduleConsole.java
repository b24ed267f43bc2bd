package myrmex.report.schedule;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.DoubleFunction;
import myrmex.colony.Solution;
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

  public static String progressLine(Batch batch, ScheduleResult.Settings settings, Solution best) {
    String when =
        best.rounds() == 0
            ? "first schedule"
            : "round " + best.rounds() + " of " + settings.rounds();
    TimeScale scale = batch instanceof FleetBatch ? TimeScale.of(best.makespan()) : null;
    String what =
        best.isForCost()
            ? "cost " + number(best.schedule().cost())
            : "makespan " + time(best.makespan(), scale);
    String phase = "";
    if (settings.deadline() != null) {
      phase = best.isForCost() ? ", lowering cost" : ", meeting the deadline";
    }
    return "schedule%s: %s: %s, gap %s".formatted(phase, when, what, percent(best.objectiveGap()));
  }

  static void describe(ScheduleResult result, ConsoleTable table) {
    TimeScale scale = result.timeScale();
    Figures minMin = result.minMin();
    table
        .synthetic(Objects.equals(result.synthetic(), true))
        .row("background load", result.backgroundNote())
        .row("ignored columns", quoted(result.ignoredColumns()))
        .row("ignored fleet columns", quoted(result.ignoredFleetColumns()))
        .row("tasks", result.tasks())
        .row("machines", result.machines())
        .row(
            "makespan",
            beside(result.makespan(), "Min-min", minMin.makespan(), value -> time(value, scale)))
        .row("lower bound", time(result.lowerBound(), scale) + proofOf(result));
    if (result.cost() == null) {
      table.row("gap", percent(result.gap()));
    } else {
      table
          .row("deadline", time(Objects.requireNonNull(result.settings().deadline()), scale))
          .row("cost", number(result.cost()))
          .row("bound on cost", number(Objects.requireNonNull(result.costLowerBound())))
          .row("gap in cost", percent(Objects.requireNonNull(result.costGap())));
    }
    table.row(
        "SLA violations",
        beside(result.slaViolations(), "Min-min", minMin.slaViolations(), ScheduleConsole::number));
    Figures own =
        new Figures(
            result.makespan(),
            result.slaViolations(),
            result.loadImbalance(),
            result.usersCost(),
            result.providerRevenue());
    compare(table, "", own, "Min-min", minMin);
    table.row("device", result.device()).row("search", Words.duration(result.searchSeconds()));
    ElasticPrices prices = result.elasticPrices();
    if (prices != null) {
      table.row("elastic prices", "simulated, for users who each take the cheapest machine");
      compare(table, "  ", prices.elastic(), "fixed", prices.fixed());
    }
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
      case FILLINGS -> "the best fillings of each type of VM";
      case CRITICAL_PATH -> "the critical path";
      case WORK -> "the work against the VMs' capacity";
      case SEARCH -> " (by the exact search)";
      case PRICES, TASK_PRICES -> "";
    };
  }

  private static void compare(
      ConsoleTable table, String indent, Figures own, String name, Figures other) {
    table
        .row(
            indent + "load imbalance",
            beside(own.loadImbalance(), name, other.loadImbalance(), ScheduleConsole::percent))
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
