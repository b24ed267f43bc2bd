package myrmex.colony.batch;

import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import myrmex.colony.Problem;
import myrmex.colony.Task;
import myrmex.colony.Workload;
import myrmex.core.BadInputException;
import myrmex.core.dag.Dag;
import org.jspecify.annotations.Nullable;

/** Tasks on a fleet. Times are in seconds, and prices for an hour. */
public record FleetBatch(
    Problem problem,
    List<? extends Task> tasks,
    @Nullable Dag dependencies,
    NamedFleet fleet,
    @Nullable Slowdown slowdown,
    Origin origin)
    implements Batch {
  /** The heap that one task takes in a search, with the islands in the same process. */
  private static final int BYTES_PER_TASK = 1500;

  private static final int BYTES_PER_OWN_TIME = 24;
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /**
   * Where the tasks came from.
   *
   * @param keyColumns those that identify a task there, besides its id
   * @param key a task's values in those columns
   * @param filledRequests what stands in for a trace's requests of 0, if anything does
   * @param zeroed see {@link Batch#zeroed}
   */
  public record Origin(
      String name,
      boolean synthetic,
      List<String> keyColumns,
      IntFunction<List<Object>> key,
      List<String> ignoredColumns,
      @Nullable FilledRequests filledRequests,
      int zeroed) {
    static Origin ofFile(String name, List<String> ignoredColumns, int zeroed) {
      return new Origin(name, false, List.of(), task -> List.of(), ignoredColumns, null, zeroed);
    }
  }

  /** The tasks of a workflow, each of which takes a whole VM. Its data is in bytes. */
  public static FleetBatch ofWorkflow(Dag workflow, String file, int zeroed, NamedFleet fleet) {
    requireRoom(workflow.size() - 1, 0, file);
    List<Task> tasks =
        IntStream.range(0, workflow.size())
            .mapToObj(task -> Task.of(workflow.name(task), workflow.work(task, 0), 0, 0))
            .toList();
    return of(tasks, workflow, fleet, Origin.ofFile(file, List.of(), zeroed));
  }

  public static FleetBatch of(
      List<? extends Task> tasks, @Nullable Dag dependencies, NamedFleet fleet, Origin origin) {
    LoadForecast forecast = fleet.forecast();
    try {
      Slowdown slowdown =
          forecast == null ? null : Slowdown.of(forecast, fleet, tasks, dependencies);
      Problem problem =
          Problem.ofFleet(slowdown == null ? fleet.fleet() : slowdown.slowed(), tasks);
      return new FleetBatch(problem, tasks, dependencies, fleet, slowdown, origin);
    } catch (BadInputException e) {
      throw new BadInputException(fleet.name() + ": " + e.getMessage(), e);
    }
  }

  /** Refuses to read another task from {@code name} if the heap cannot hold one more. */
  public static void requireRoom(int tasks, int ownTimesPerTask, String name) {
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
  public List<String> inputs() {
    return List.of(origin.name(), fleet.name());
  }

  @Override
  public Object taskName(int task) {
    return tasks.get(task).id();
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
  public Workload workload() {
    Workload shared = Workload.of(problem, fleet.fleet(), tasks);
    Workload workload = fleet.exclusive() ? shared.exclusive() : shared;
    return dependencies == null ? workload : workload.following(dependencies);
  }

  @Override
  public int zeroed() {
    return origin.zeroed();
  }

  @Override
  public double pricedTime() {
    return 3600;
  }
}
