package myrmex.report.schedule;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import myrmex.report.ResultFiles;
import myrmex.report.Words;
import myrmex.report.schedule.Gantt.Machine;

/** How full VMs are in each slice of a schedule. Its size does not grow with the tasks or VMs. */
final class UseOverTime {
  static final int LEVELS = 20;
  private static final int SLICES = 120;

  /** Neighbouring VMs, with the shares of their CPU and memory summed for each slice. */
  static final class Row {
    private final List<Machine> vms = new ArrayList<>();
    private final double[] cpu = new double[SLICES];
    private final double[] memory = new double[SLICES];

    String name() {
      String first = Words.name(vms.get(0).name());
      return vms.size() == 1 ? first : first + " and " + (vms.size() - 1) + " more";
    }

    /** Empty if it has several. */
    String type() {
      String first = vms.get(0).type();
      return first.equals(vms.get(vms.size() - 1).type()) ? first : "";
    }

    /** For each slice, from 0 if nothing runs to {@link #LEVELS}. */
    int[] levels() {
      return IntStream.range(0, SLICES)
          .mapToDouble(slice -> Math.min(1, Math.max(cpu[slice], memory[slice]) / vms.size()))
          .mapToInt(share -> share < 1e-9 ? 0 : (int) Math.max(1, Math.round(LEVELS * share)))
          .toArray();
    }
  }

  private record Place(Machine vm, Row row) {}

  private final List<Row> rows = new ArrayList<>();
  private final Map<String, Place> places = new HashMap<>();
  private final double makespan;

  /** A type begins a new row, unless there are too many types for that. */
  UseOverTime(List<Machine> byType, int mostRows, double makespan) {
    this.makespan = makespan;
    int types = (int) byType.stream().map(Machine::type).distinct().count();
    boolean apart = types <= mostRows / 2 || byType.size() <= mostRows;
    int size = (byType.size() + mostRows - 1) / mostRows;
    for (Machine vm : byType) {
      Row row = rows.isEmpty() ? null : rows.get(rows.size() - 1);
      if (row == null || row.vms.size() == size || (apart && !row.type().equals(vm.type()))) {
        row = new Row();
        rows.add(row);
      }
      row.vms.add(vm);
      places.put(vm.name(), new Place(vm, row));
    }
  }

  /** Adds a row of {@code assignment.csv}. A task without requests fills its VM. */
  void add(ResultFiles.Row task) {
    Place place = places.get(task.text("machine"));
    if (place == null) {
      return; // Its tasks take no time.
    }
    boolean shares = task.has("cpu") && !Double.isNaN(place.vm().cpu());
    double cpu = shares ? share(task.number("cpu"), place.vm().cpu()) : 0;
    double memory = shares ? share(task.number("memory"), place.vm().memory()) : 0;
    if (cpu == 0 && memory == 0) {
      cpu = 1;
      memory = 1;
    }
    double from = task.number("start") / makespan * SLICES;
    double to = task.number("end") / makespan * SLICES;
    for (int slice = (int) from; slice < Math.min(SLICES, to); slice++) {
      double part = Math.min(to, slice + 1) - Math.max(from, slice);
      place.row().cpu[slice] += part * cpu;
      place.row().memory[slice] += part * memory;
    }
  }

  private static double share(double request, double size) {
    return request == 0 ? 0 : request / size;
  }

  List<Row> rows() {
    return rows;
  }

  int vmsInARow() {
    return rows.stream().mapToInt(row -> row.vms.size()).max().orElse(1);
  }

  /** When the slice begins. */
  double timeOf(int slice) {
    return makespan * slice / SLICES;
  }
}
