package myrmex.report.schedule;

import java.util.List;
import java.util.function.DoubleFunction;
import myrmex.core.TimeScale;
import myrmex.report.Chart;
import myrmex.report.ConsoleTable;
import myrmex.report.Section;
import myrmex.report.Words;
import org.apache.commons.lang3.StringUtils;

/** What to rent, and what waiting would save, on the console and in the report. */
final class RentalFigures {
  private static final int MOST_ROWS = 12;
  private static final int MOST_LISTED = 200;
  private static final int LONGEST_CELL = 120;

  /** Figures that span more than this factor are drawn on a logarithmic axis. */
  private static final double WIDE = 20;

  private final List<Rented> rental;
  private final List<FrontierPoint> frontier;
  private final boolean inSeconds;

  RentalFigures(ScheduleResult result) {
    rental = result.rental() == null ? List.of() : result.rental();
    frontier = result.frontier() == null ? List.of() : result.frontier();
    inSeconds = result.timeScale() != null;
  }

  void describe(ConsoleTable table) {
    for (Rented rented : rental.subList(0, Math.min(MOST_ROWS, rental.size()))) {
      String kept =
          rented.leastPaid() == rented.mostPaid()
              ? each(rented) + (rented.vms() > 1 ? " each" : "")
              : each(rented) + ", " + paid(rented.paid()) + " in all";
      table.row(
          "  rent " + Words.name(rented.type()),
          "%s for %s: %s"
              .formatted(Words.count(rented.vms(), "VM"), kept, Words.precise(rented.cost())));
    }
    if (rental.size() > MOST_ROWS) {
      table.row(
          "  rent", Words.count(rental.size() - MOST_ROWS, "more type") + "; see rentals.csv");
    }
    if (frontier.size() > 1) {
      FrontierPoint last = frontier.get(frontier.size() - 1);
      table.row(
          "cheapest found",
          "%s, with a makespan of %s; see frontier.csv"
              .formatted(Words.precise(last.cost()), time(last.makespan())));
    }
  }

  /** Adds a part to the chapter, if VMs are rented. */
  void addTo(Section chapter) {
    if (rental.isEmpty()) {
      return;
    }
    Section part =
        new Section("What to rent")
            .say(
                "The schedule rents %s, for %s in all, at a cost of %s.",
                Words.count(rental.stream().mapToLong(Rented::vms).sum(), "VM"),
                paid(rental.stream().mapToDouble(Rented::paid).sum()),
                Words.figure(rental.stream().mapToDouble(Rented::cost).sum()))
            .list(
                "The VMs of this schedule. rentals.csv says when each starts and stops.",
                List.of("Type", "VMs", "Each paid for", "Paid in all", "Cost"),
                rental.stream().limit(MOST_LISTED).map(this::row).toList());
    if (frontier.size() > 1) {
      addFrontier(part);
    } else if (frontier.size() == 1) {
      part.say("No longer schedule was found that costs less than the shortest.");
    }
    chapter.then(part);
  }

  private List<String> row(Rented rented) {
    return List.of(
        Words.name(rented.type()),
        Words.figure(rented.vms()),
        each(rented),
        paid(rented.paid()),
        Words.figure(rented.cost()));
  }

  private void addFrontier(Section part) {
    FrontierPoint first = frontier.get(0);
    FrontierPoint last = frontier.get(frontier.size() - 1);
    part.say(
            "With a makespan of %s in place of %s, the cost falls by %s, to %s.",
            time(last.makespan()),
            time(first.makespan()),
            Words.percent(1 - last.cost() / first.cost()),
            Words.figure(last.cost()))
        .note(
            "To plan one of the longer schedules, add --objective cost, and its makespan, rounded up, as --deadline.")
        .draw(chart(first, last))
        .list(
            "From the shortest schedule to the cheapest that was found",
            List.of("Makespan", "Cost", "Bound on cost", "VMs"),
            frontier.stream()
                .map(
                    point ->
                        List.of(
                            time(point.makespan()),
                            Words.figure(point.cost()),
                            Words.figure(point.costLowerBound()),
                            StringUtils.abbreviate(point.counts(), LONGEST_CELL)))
                .toList());
  }

  private Chart chart(FrontierPoint first, FrontierPoint last) {
    TimeScale scale = TimeScale.of(first.makespan());
    DoubleFunction<Double> onAxis =
        time -> Double.valueOf(Words.precise(inSeconds ? scale.fromSeconds(time) : time));
    Chart.Series found = new Chart.Series("Checked schedules", Chart.Style.MEANS);
    Chart.Series bound = new Chart.Series("Bound on cost", Chart.Style.REFERENCE);
    for (FrontierPoint point : frontier) {
      found.add(onAxis.apply(point.makespan()), point.cost());
      bound.add(onAxis.apply(point.makespan()), point.costLowerBound());
    }
    String x = "Makespan, " + (inSeconds ? scale.label() : "in the matrix's unit");
    return new Chart(
        "Cost against makespan",
        "At each point, no schedule that is at most as long costs less than the bound.",
        last.makespan() > WIDE * first.makespan()
            ? Chart.Axis.logarithmic(x)
            : Chart.Axis.fromZero(x),
        last.costLowerBound() > 0 && first.cost() > WIDE * last.cost()
            ? Chart.Axis.logarithmic("Cost")
            : Chart.Axis.fromZero("Cost"),
        found,
        bound);
  }

  private String each(Rented rented) {
    return rented.leastPaid() == rented.mostPaid()
        ? paid(rented.mostPaid())
        : paid(rented.leastPaid()) + " to " + paid(rented.mostPaid());
  }

  /** Prices are for an hour, so no larger unit is used. */
  private String paid(double time) {
    TimeScale scale = TimeScale.HOURS.fromSeconds(time) >= 1 ? TimeScale.HOURS : TimeScale.of(time);
    return inSeconds ? scale.format(time, 5) : Words.precise(time);
  }

  private String time(double time) {
    return inSeconds ? TimeScale.of(time).format(time, 4) : Words.precise(time);
  }
}
