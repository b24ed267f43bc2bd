package myrmex.jobs.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import myrmex.colony.Problem;
import myrmex.colony.Task;
import myrmex.core.BadInputException;
import myrmex.jobs.stage.Summary;
import org.jspecify.annotations.Nullable;

/** Tasks on a fleet. */
record FleetBatch(
    Problem problem, List<String> ids, NamedFleet fleet, @Nullable Slowdown slowdown, Origin origin)
    implements Batch {
  /** The heap that one task takes in a search, with the islands in the same process. */
  private static final int BYTES_PER_TASK = 1500;

  private static final int BYTES_PER_OWN_TIME = 24;
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** Where the tasks came from, and the columns that identify each one there. */
  record Origin(
      String name,
      boolean synthetic,
      List<String> keyColumns,
      IntFunction<List<Object>> key,
      List<String> ignoredColumns) {}

  static FleetBatch of(List<? extends Task> tasks, NamedFleet fleet, Origin origin) {
    LoadForecast forecast = fleet.forecast();
    Slowdown slowdown = forecast == null ? null : Slowdown.of(forecast, fleet.fleet(), tasks);
    try {
      return new FleetBatch(
          Problem.ofFleet(slowdown == null ? fleet.fleet() : slowdown.slowed(), tasks),
          tasks.stream().map(Task::id).toList(),
          fleet,
          slowdown,
          origin);
    } catch (BadInputException e) {
      throw new BadInputException(fleet.name() + ": " + e.getMessage(), e);
    }
  }

  /** Refuses one more task, of those read so far from {@code name}, if the heap cannot hold it. */
  static void requireRoom(int tasks, int ownTimesPerTask, String name) {
    long limit = HEAP / (BYTES_PER_TASK + (long) BYTES_PER_OWN_TIME * ownTimesPerTask);
    if (tasks >= limit) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%s holds more than %,d tasks, the limit with this heap. Raise -Xmx, or schedule fewer at once.",
              name,
              limit));
    }
  }

  @Override
  public Object taskName(int task) {
    return ids.get(task);
  }

  @Override
  public Object machineName(int machine) {
    return fleet.fleet().nameOf(machine);
  }

  @Override
  public Object typeName(int machine) {
    return fleet.fleet().typeOf(machine).name();
  }

  @Override
  public String timeUnit() {
    return " s";
  }

  @Override
  public double pricedTime() {
    return 3600;
  }

  @Override
  public List<String> moreColumns() {
    List<String> columns = new ArrayList<>(List.of("vm_type", "time_s"));
    columns.addAll(origin.keyColumns());
    return columns;
  }

  @Override
  public List<Object> moreCells(int task, int machine) {
    List<Object> cells = new ArrayList<>(List.of(typeName(machine), problem.time(task, machine)));
    cells.addAll(origin.key().apply(task));
    return cells;
  }

  @Override
  public void describe(Summary summary) {
    summary.put("inputs", List.of(origin.name(), fleet.name())).synthetic(origin.synthetic());
    if (slowdown != null) {
      slowdown.describe(summary);
    } else if (!fleet.fleet().backgrounds().isEmpty()) {
      summary.show("background load", "left out, since there is no forecast");
    }
    listColumns(summary, "ignored_columns", origin.ignoredColumns());
    listColumns(summary, "ignored_fleet_columns", fleet.fleet().ignoredColumns());
  }

  private static void listColumns(Summary summary, String key, List<String> columns) {
    if (!columns.isEmpty()) {
      summary
          .put(key, columns)
          .show(
              key.replace('_', ' '),
              String.join(", ", columns.stream().map(BadInputException::quote).toList()));
    }
  }
}
