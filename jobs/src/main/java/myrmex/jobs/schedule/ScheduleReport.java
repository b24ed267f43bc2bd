package myrmex.jobs.schedule;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import myrmex.colony.LowerBound;
import myrmex.colony.Solution;
import myrmex.colony.Timetable;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.Summary;

/** What the schedule stage tells the user: lines of progress, and the summary. */
record ScheduleReport(Batch batch, SearchSettings settings) {
  /** What users and the provider get from a schedule. */
  record Figures(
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

  private record PriceEffect(boolean simulated, Figures fixed, Figures elastic) {}

  String progressLine(Solution best) {
    String when =
        best.rounds() == 0
            ? "first schedule"
            : "round " + best.rounds() + " of " + settings.budget().rounds();
    String what =
        best.isForCost()
            ? "cost " + number(best.schedule().cost())
            : "makespan " + time(best.makespan());
    String aim = "";
    if (Double.isFinite(settings.aims().deadline())) {
      aim = best.isForCost() ? ", lowering cost" : ", meeting the deadline";
    }
    return "schedule%s: %s: %s, gap %s".formatted(aim, when, what, percent(best.objectiveGap()));
  }

  Summary summary(Solution solution, Figures own, Figures minMin) {
    LowerBound proof = solution.proof();
    boolean oneTask = proof.source() == LowerBound.Source.LONGEST_TASK;
    Summary summary =
        new Summary("schedule")
            .put("tasks", batch.problem().tasks())
            .put("machines", batch.problem().machines())
            .put("makespan", solution.makespan())
            .put("lower_bound", solution.lowerBound())
            .put("gap", solution.gap())
            .put("bound_from", proof.source().toString())
            .put("certified_bound", proof.certified())
            .put("lp_bound", Math.min(proof.value(), solution.prices().lowerBound()))
            .putAll(own)
            .put("min_min", minMin)
            .put("device", solution.device())
            .put("search_seconds", solution.searchSeconds())
            .put("search_steps", solution.steps())
            .put("rounds", solution.rounds())
            .put("seed", settings.seed())
            .put("settings", settings.describe());
    Object longest = batch.taskName(solution.prices().longestTask());
    if (oneTask) {
      summary.put("bound_task", longest);
    }
    batch.describe(summary);
    summary
        .show("tasks", batch.problem().tasks())
        .show("machines", batch.problem().machines())
        .show("makespan", beside(time(own.makespan()), time(minMin.makespan())))
        .show(
            "lower bound",
            time(solution.lowerBound())
                + (oneTask
                    ? " (set by the longest task alone, "
                        + BadInputException.quote(longest.toString())
                        + ")"
                    : proof.source() == LowerBound.Source.SEARCH ? " (by a complete search)" : ""));
    if (solution.isForCost()) {
      addCost(summary, solution);
    } else {
      summary.show("gap", percent(solution.gap()));
    }
    return summary
        .show("SLA violations", beside("" + own.slaViolations(), "" + minMin.slaViolations()))
        .show(
            "load imbalance", beside(percent(own.loadImbalance()), percent(minMin.loadImbalance())))
        .show("users' cost", beside(number(own.usersCost()), number(minMin.usersCost())))
        .show(
            "provider's revenue",
            beside(number(own.providerRevenue()), number(minMin.providerRevenue())))
        .show("device", solution.device())
        .show("search", String.format(Locale.ROOT, "%.1f s", solution.searchSeconds()));
  }

  private void addCost(Summary summary, Solution solution) {
    summary
        .put("cost", solution.schedule().cost())
        .put("cost_lower_bound", solution.objectiveBound())
        .put("cost_gap", solution.objectiveGap());
    summary
        .show("deadline", time(settings.aims().deadline()))
        .show("cost", number(solution.schedule().cost()))
        .show("bound on cost", number(solution.objectiveBound()))
        .show("gap in cost", percent(solution.objectiveGap()));
  }

  void addPriceEffect(Summary summary, Figures fixed, Figures elastic) {
    summary
        .put("elastic_prices", new PriceEffect(true, fixed, elastic))
        .show("elastic prices", "simulated, for users who each take the cheapest machine")
        .show(
            "  load imbalance",
            percent(elastic.loadImbalance()) + " (fixed: " + percent(fixed.loadImbalance()) + ")")
        .show(
            "  users' cost",
            number(elastic.usersCost()) + " (fixed: " + number(fixed.usersCost()) + ")")
        .show(
            "  provider's revenue",
            number(elastic.providerRevenue())
                + " (fixed: "
                + number(fixed.providerRevenue())
                + ")");
  }

  private static String beside(String own, String minMin) {
    return own + " (Min-min: " + minMin + ")";
  }

  private String time(double time) {
    return number(time) + batch.timeUnit();
  }

  private static String number(double value) {
    BigDecimal shown = new BigDecimal(value, new MathContext(9)).stripTrailingZeros();
    return Math.abs(shown.scale()) > 15 ? shown.toString() : shown.toPlainString();
  }

  private static String percent(double share) {
    return Double.isFinite(share) ? String.format(Locale.ROOT, "%.4f%%", 100 * share) : "unbounded";
  }
}
