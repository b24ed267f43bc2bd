package myrmex.report.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.LongStream;
import myrmex.core.TimeScale;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;
import myrmex.report.schedule.Gantt.Machine;
import org.jspecify.annotations.Nullable;

/** The schedule, and its proven gap. */
public final class ScheduleChapter {
  private static final int MOST_DRAWN = 500;

  private ScheduleChapter() {}

  public static Section of(ScheduleResult result, ResultFiles files) throws IOException {
    TimeScale scale = result.timeScale();
    DoubleFunction<String> time =
        value -> scale == null ? Words.figure(value) : scale.format(value, 4);
    List<Machine> machines = new ArrayList<>();
    files.read("machines.csv", row -> machines.add(Machine.of(row)));
    List<Machine> busy = machines.stream().filter(machine -> machine.load() > 0).toList();
    // Under billing the fleet is only a quota.
    List<Machine> held =
        result.settings().billingSeconds() == null || busy.isEmpty() ? machines : busy;
    Section section =
        new Section("The schedule")
            .say(
                "%s on %s finished after %s; Min-min needs %s.",
                Words.count(result.tasks(), "task"),
                Words.count(held.size(), "machine") + (result.tasks() == 1 ? " is" : " are"),
                time.apply(result.makespan()),
                time.apply(result.minMin().makespan()));
    if (result.cost() != null && result.costLowerBound() != null && result.costGap() != null) {
      section.say(
          "It costs %s, and no schedule that meets the deadline costs less than %s%s.",
          Words.figure(result.cost()),
          Words.figure(result.costLowerBound()),
          gap(result.costGap()));
    } else if (result.meanWaitGap() == null) {
      section.say(
          "No schedule can end before %s%s.", time.apply(result.lowerBound()), gap(result.gap()));
    }
    sayWait(section, result);
    if (result.cost() != null && result.settings().billingSeconds() != null) {
      double period = result.settings().billingSeconds();
      section.say(
          "VMs are paid from start to stop, in periods of %s%s.",
          scale == null ? Words.figure(period) : Words.duration(period),
          result.costGap() == null ? ", which comes to " + Words.figure(result.cost()) : "");
    }
    if (result.boundTask() != null) {
      section.say(
          "One task alone, %s, sets the bound on time.", Words.name(result.boundTask().toString()));
    }
    if (result.slaViolations() > 0) {
      section.say(
          "%s.",
          Words.count(
              result.slaViolations(), "task misses its deadline", "tasks miss their deadlines"));
    }
    if (result.filledRequests() != null) {
      section.note(Words.sentence(result.filledRequests().describe()));
    }
    if (files.has(Gantt.FILE)) {
      section.draw(new Gantt(result, machines).draw(files));
    }
    if (Double.isFinite(result.meanWaitGap() == null ? 0 : result.meanWaitGap())) {
      section.draw(convergence(result, files));
    }
    new RentalFigures(result).addTo(section);
    return section.draw(loads(held, scale));
  }

  private static void sayWait(Section section, ScheduleResult result) {
    if (result.meanWaitS() == null) {
      return;
    }
    Double minMin = result.minMin().meanWaitS();
    section.say(
        "A task waits %s on average%s.",
        Words.duration(result.meanWaitS()),
        minMin == null ? "" : ", and " + Words.duration(minMin) + " under Min-min");
    if (result.meanWaitLowerBoundS() != null
        && result.meanWaitGap() != null
        && Double.isFinite(result.meanWaitGap())) {
      section.say(
          "No schedule has a mean wait under %s%s.",
          Words.duration(result.meanWaitLowerBoundS()), gap(result.meanWaitGap()));
    }
  }

  private static String objective(ScheduleResult result) {
    if (result.meanWaitGap() != null) {
      return "mean wait";
    }
    return result.costGap() != null ? "cost" : "makespan";
  }

  private static String gap(double gap) {
    if (!Double.isFinite(gap)) {
      return "";
    }
    return gap == 0
        ? ", so this one is proven optimal"
        : ", so this one is proven within " + Words.percent(gap) + " of the best";
  }

  private static Chart convergence(ScheduleResult result, ResultFiles files) throws IOException {
    TimeScale scale = TimeScale.of(Math.max(1, result.searchSeconds()));
    List<double[]> found = new ArrayList<>();
    files.read(
        "convergence.csv",
        row -> found.add(new double[] {row.number("seconds"), 100 * row.number("gap")}));
    if (!found.isEmpty()) {
      double[] last = found.get(found.size() - 1);
      found.add(new double[] {Math.max(last[0], result.searchSeconds()), last[1]});
    }
    Chart.Series gap = new Chart.Series("Gap", Chart.Style.STEPS);
    thinned(found)
        .forEach(point -> gap.add(Math.rint(scale.fromSeconds(point[0]) * 1e3) / 1e3, point[1]));
    return new Chart(
        "Convergence toward the bound",
        "The best "
            + objective(result)
            + " found so far, over the final bound. No schedule lies under 0.",
        Chart.Axis.fromZero("Search time, " + scale.label()),
        Chart.Axis.fromZero("Gap to the bound, %"),
        gap);
  }

  private static Chart loads(List<Machine> fleet, @Nullable TimeScale scale) {
    List<Machine> machines =
        fleet.stream().sorted(Comparator.comparingDouble(Machine::load).reversed()).toList();
    Chart.Series bars = new Chart.Series("Busy time", Chart.Style.BARS);
    thinned(machines)
        .forEach(
            machine ->
                bars.add(
                    Words.name(machine.name()),
                    scale == null ? machine.load() : scale.fromSeconds(machine.load())));
    return new Chart(
        "Load of each VM",
        machines.size() <= MOST_DRAWN
            ? "For how long each runs at least one task. The busiest is first."
            : "An even choice of %d among %s, from the busiest to the idlest."
                .formatted(MOST_DRAWN, Words.count(machines.size(), "VM")),
        Chart.Axis.names("VM"),
        Chart.Axis.fromZero(
            "Busy time, " + (scale == null ? "in the matrix's unit" : scale.label())),
        bars);
  }

  /** An even sample that includes the first and the last. */
  private static <T> List<T> thinned(List<T> all) {
    return all.size() <= MOST_DRAWN
        ? all
        : LongStream.range(0, MOST_DRAWN)
            .mapToObj(i -> all.get((int) (i * (all.size() - 1) / (MOST_DRAWN - 1))))
            .toList();
  }
}
