package myrmex.jobs.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.LongStream;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** The schedule, and its proven gap. */
public final class ScheduleChapter {
  private static final int MOST_DRAWN = 500;

  private record Machine(String name, double load) {}

  private ScheduleChapter() {}

  public static Section of(StoredResult result) throws IOException {
    // A matrix is the only input, and has no fleet beside it.
    boolean seconds = result.at("/inputs").size() > 1;
    Function<String, String> time =
        pointer -> Words.figure(result.at(pointer)) + (seconds ? " s" : "");
    Section section =
        new Section("The schedule")
            .say(
                "%s on %s finished after %s; Min-min needs %s.",
                Words.count(result.at("/tasks").asLong(), "task"),
                Words.count(result.at("/machines").asLong(), "machine")
                    + (result.at("/tasks").asLong() == 1 ? " is" : " are"),
                time.apply("/makespan"),
                time.apply("/min_min/makespan"));
    boolean forCost = result.at("/cost").isNumber();
    if (forCost) {
      section.say(
          "It costs %s, and no schedule that meets the deadline costs less than %s%s.",
          Words.figure(result.at("/cost")),
          Words.figure(result.at("/cost_lower_bound")),
          gap(result.at("/cost_gap")));
    } else {
      section.say(
          "No schedule can end before %s%s.", time.apply("/lower_bound"), gap(result.at("/gap")));
    }
    if (result.at("/bound_task").isValueNode()) {
      section.say(
          "One task alone, %s, sets the bound on time.",
          Words.name(result.at("/bound_task").asText()));
    }
    if (result.at("/sla_violations").asLong() > 0) {
      section.say(
          "%s.",
          Words.count(
              result.at("/sla_violations").asLong(),
              "task misses its deadline",
              "tasks miss their deadlines"));
    }
    return section
        .draw(convergence(result, forCost))
        .draw(loads(result, seconds ? "Busy time, s" : "Busy time, in the matrix's unit"));
  }

  private static String gap(JsonNode gap) {
    if (!gap.isNumber()) {
      return "";
    }
    return gap.asDouble() == 0
        ? ", so this one is proven optimal"
        : ", so this one is proven within " + Words.percent(gap.asDouble()) + " of the best";
  }

  private static Chart convergence(StoredResult result, boolean forCost) throws IOException {
    List<double[]> found = new ArrayList<>();
    result.read(
        "convergence.csv",
        row -> found.add(new double[] {row.number("seconds"), 100 * row.number("gap")}));
    if (!found.isEmpty()) {
      double[] last = found.get(found.size() - 1);
      found.add(new double[] {Math.max(last[0], result.at("/search_seconds").asDouble()), last[1]});
    }
    Chart.Series gap = new Chart.Series("Gap", Chart.Style.STEPS);
    thinned(found).forEach(point -> gap.add(Math.rint(point[0] * 1e3) / 1e3, point[1]));
    return new Chart(
        "Convergence toward the bound",
        "The best "
            + (forCost ? "cost" : "makespan")
            + " found so far, over the final bound. No schedule lies under 0.",
        Chart.Axis.fromZero("Search time, s"),
        Chart.Axis.fromZero("Gap to the bound, %"),
        gap);
  }

  private static Chart loads(StoredResult result, String unit) throws IOException {
    List<Machine> machines = new ArrayList<>();
    result.read(
        "machines.csv", row -> machines.add(new Machine(row.text("machine"), row.number("load"))));
    machines.sort(Comparator.comparingDouble(Machine::load).reversed());
    Chart.Series bars = new Chart.Series("Busy time", Chart.Style.BARS);
    thinned(machines).forEach(machine -> bars.add(Words.name(machine.name()), machine.load()));
    return new Chart(
        "Load of each VM",
        machines.size() <= MOST_DRAWN
            ? "The busiest is first, and its load is the makespan."
            : "An even choice of %d among %s, from the busiest to the idlest."
                .formatted(MOST_DRAWN, Words.count(machines.size(), "VM")),
        Chart.Axis.names("VM"),
        Chart.Axis.fromZero(unit),
        bars);
  }

  /** With the first and the last. */
  private static <T> List<T> thinned(List<T> all) {
    return all.size() <= MOST_DRAWN
        ? all
        : LongStream.range(0, MOST_DRAWN)
            .mapToObj(i -> all.get((int) (i * (all.size() - 1) / (MOST_DRAWN - 1))))
            .toList();
  }
}
