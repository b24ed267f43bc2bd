package myrmex.report.schedule;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import myrmex.core.TimeScale;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Words;
import org.jspecify.annotations.Nullable;

/** A schedule over time: a bar for each task while those can be told apart, and else shading. */
final class Gantt {
  static final String FILE = "assignment.csv";

  private static final int MOST_BARS = 2000;
  private static final int MOST_ROWS = 100;

  /** The height of all rows, in units of one task among several. A row has at least 3. */
  private static final int MOST_HEIGHT = 360;

  private static final int LEAST_HEIGHT = 3;

  /** A deadline that is more makespans away would squeeze the schedule into a corner. */
  private static final double FARTHEST_MARK = 3;

  /**
   * A row of {@code machines.csv}.
   *
   * @param cpu NaN unless tasks share it; likewise memory
   */
  record Machine(String name, String type, double load, double cpu, double memory) {
    /** A fleet's VMs are named TYPE-NUMBER, and a matrix's machines have no type. */
    static Machine of(ResultFiles.Row row) {
      String name = row.text("machine");
      return new Machine(
          name,
          name.substring(0, Math.max(0, name.lastIndexOf('-'))),
          row.number("load"),
          row.has("cpu") ? row.number("cpu") : Double.NaN,
          row.has("memory") ? row.number("memory") : Double.NaN);
    }
  }

  private record Bar(String task, double start, double end, boolean wholeVm) {}

  private final ScheduleResult result;
  private final @Nullable TimeScale scale;

  /** Those of a type together, and otherwise in the order of the fleet. */
  private final List<Machine> machines;

  private final Chart.Series rows = new Chart.Series("", Chart.Style.ROWS);
  private final Map<String, Chart.Series> boxesOfType = new LinkedHashMap<>();

  Gantt(ScheduleResult result, List<Machine> machines) {
    this.result = result;
    this.scale = result.timeScale();
    Map<String, List<Machine>> ofType = new LinkedHashMap<>();
    machines.forEach(vm -> ofType.computeIfAbsent(vm.type(), type -> new ArrayList<>()).add(vm));
    this.machines = ofType.values().stream().flatMap(List::stream).toList();
  }

  Chart draw(ResultFiles files) throws IOException {
    Map<String, List<Bar>> bars = new HashMap<>();
    if (result.tasks() <= MOST_BARS) {
      machines.forEach(vm -> bars.put(vm.name(), new ArrayList<>()));
      files.read(FILE, row -> barsOf(bars, row.text("machine")).add(bar(row)));
      bars.values().removeIf(List::isEmpty);
    }
    Map<String, List<List<Bar>>> lanes = new HashMap<>();
    bars.forEach((vm, own) -> lanes.put(vm, lanes(own)));
    int height = lanes.values().stream().mapToInt(own -> Math.max(LEAST_HEIGHT, own.size())).sum();
    String caption = height > 0 && height <= MOST_HEIGHT ? drawBars(lanes) : drawShading(files);

    List<Chart.Series> series = new ArrayList<>(boxesOfType.values());
    series.add(rows);
    series.add(mark("Lower bound", result.lowerBound()));
    Double deadline = result.settings().deadline();
    if (deadline != null && deadline <= FARTHEST_MARK * result.makespan()) {
      series.add(mark("Deadline", deadline));
    } else if (deadline != null) {
      caption += " The deadline lies beyond the picture.";
    }
    return new Chart(
        "When each VM runs its tasks",
        caption,
        Chart.Axis.fromZero("Time, " + (scale == null ? "in the matrix's unit" : scale.label())),
        Chart.Axis.names(scale == null ? "Machine" : "VM"),
        series,
        false);
  }

  private static List<Bar> barsOf(Map<String, List<Bar>> bars, String machine) {
    List<Bar> own = bars.get(machine);
    if (own == null) {
      throw new NoSuchElementException(machine);
    }
    return own;
  }

  private static Bar bar(ResultFiles.Row row) {
    boolean wholeVm = !row.has("cpu") || (row.number("cpu") == 0 && row.number("memory") == 0);
    return new Bar(row.text("task"), row.number("start"), row.number("end"), wholeVm);
  }

  /** Each task takes the first lane that is free, which needs no more lanes than run at once. */
  private static List<List<Bar>> lanes(List<Bar> bars) {
    bars.sort(Comparator.comparingDouble(Bar::start).thenComparingDouble(Bar::end));
    List<List<Bar>> lanes = new ArrayList<>();
    for (Bar bar : bars) {
      List<Bar> free =
          lanes.stream()
              .filter(lane -> lane.get(lane.size() - 1).end() <= bar.start())
              .findFirst()
              .orElse(null);
      if (free == null) {
        free = new ArrayList<>();
        lanes.add(free);
      }
      free.add(bar);
    }
    return lanes;
  }

  private String drawBars(Map<String, List<List<Bar>>> lanesOf) {
    int top = 0;
    for (Machine vm : machines) {
      List<List<Bar>> lanes = lanesOf.getOrDefault(vm.name(), List.of());
      if (lanes.isEmpty()) {
        continue;
      }
      int height = Math.max(LEAST_HEIGHT, lanes.size());
      double laneHeight = (height - 0.5) / lanes.size();
      rows.add(Words.name(vm.name()), top, top + height);
      for (int lane = 0; lane < lanes.size(); lane++) {
        double from = top + 0.25 + lane * laneHeight;
        for (Bar bar : lanes.get(lane)) {
          double upper = bar.wholeVm() ? top + 0.25 : from;
          double lower = bar.wholeVm() ? top + height - 0.25 : from + laneHeight;
          box(vm.type(), Words.name(bar.task()), bar.start(), bar.end(), upper, lower);
        }
      }
      top += height;
    }
    boolean shared = lanesOf.values().stream().anyMatch(lanes -> lanes.size() > 1);
    return "A bar is a task; point at it for its name."
        + (shared
            ? " Tasks that share a VM lie side by side in its row, at one height whatever they request."
            : "")
        + idle(lanesOf.size());
  }

  private String drawShading(ResultFiles files) throws IOException {
    List<Machine> busy = machines.stream().filter(vm -> vm.load() > 0).toList();
    UseOverTime use = new UseOverTime(busy, MOST_ROWS, result.makespan());
    files.read(FILE, use::add);
    int top = 0;
    for (UseOverTime.Row row : use.rows()) {
      rows.add(row.name(), top, top + 1);
      int[] levels = row.levels();
      for (int from = 0, to = 1; to <= levels.length; to++) {
        if (to == levels.length || levels[to] != levels[from]) {
          if (levels[from] > 0) {
            double level = (double) levels[from] / UseOverTime.LEVELS;
            box(row.type(), "", use.timeOf(from), use.timeOf(to), top, top + 1, level);
          }
          from = to;
        }
      }
      top++;
    }
    return "There are too many tasks or VMs for a bar each. The darker, the more of %s in use.%s%s"
        .formatted(
            busy.stream().allMatch(vm -> Double.isNaN(vm.cpu()))
                ? "the time is"
                : "a VM's CPU or memory, whichever is fuller, is",
            use.vmsInARow() == 1
                ? ""
                : " A row is the mean of up to " + Words.count(use.vmsInARow(), "VM") + ".",
            idle(busy.size()));
  }

  private String idle(int drawn) {
    int idle = machines.size() - drawn;
    return idle == 0 ? "" : " " + Words.count(idle, "idle VM is", "idle VMs are") + " left out.";
  }

  /** {@code rest} is the top, the bottom and any shade. */
  private void box(String type, String name, double start, double end, double... rest) {
    double[] values = Arrays.copyOf(new double[] {shown(start), shown(end)}, 2 + rest.length);
    System.arraycopy(rest, 0, values, 2, rest.length);
    boxesOfType
        .computeIfAbsent(type, unused -> new Chart.Series(Words.name(type), Chart.Style.BOXES))
        .add(name, values);
  }

  private Chart.Series mark(String name, double time) {
    Chart.Series mark = new Chart.Series(name, Chart.Style.MARK);
    mark.add("", shown(time));
    return mark;
  }

  private double shown(double time) {
    return scale == null ? time : scale.fromSeconds(time);
  }
}
