package myrmex.colony;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import org.jspecify.annotations.Nullable;

/**
 * Tasks on a fleet. Times are worked out when asked for, so memory is tasks plus VMs. Only where
 * tasks bring their own times for VM types is there a table, with a column for each such type.
 */
final class FleetProblem extends Problem {
  private static final long serialVersionUID = 1L;

  private static final double SECONDS_PER_HOUR = 3600;

  private final Fleet fleet;
  private final VmType[] vmTypes;
  private final double[] freeShare;
  private final double[] duration;
  private final double[] cpu;
  private final double[] memory;
  private final double[] deadline;

  /** Task by task, its own time on each named type, or NaN. */
  private final double[] ownTimes;

  private final int ownColumns;

  /** Each type's column in {@link #ownTimes}, or -1. */
  private final int[] ownColumn;

  FleetProblem(Fleet fleet, List<? extends Task> tasks) {
    this(fleet, tasks, namesWithOwnTimes(fleet, tasks));
  }

  private FleetProblem(Fleet fleet, List<? extends Task> tasks, List<String> named) {
    super(
        tasks.size(),
        Indices.groupBy(
            fleet.size(), vm -> identity(fleet.typeOf(vm), fleet.freeShare(vm), named)));
    this.fleet = fleet;
    this.vmTypes = new VmType[types()];
    Arrays.setAll(vmTypes, type -> fleet.typeOf(machinesOf(type)[0]));
    this.freeShare =
        IntStream.range(0, types())
            .mapToDouble(type -> fleet.freeShare(machinesOf(type)[0]))
            .toArray();
    this.duration = new double[tasks.size()];
    this.cpu = new double[tasks.size()];
    this.memory = new double[tasks.size()];
    this.deadline = new double[tasks.size()];
    this.ownColumns = named.size();
    this.ownColumn = Arrays.stream(vmTypes).mapToInt(type -> named.indexOf(type.name())).toArray();
    this.ownTimes = new double[Math.multiplyExact(tasks.size(), ownColumns)];
    int number = 0;
    for (Task task : tasks) {
      add(task, number++, named);
    }
  }

  /** Adding 0.0 turns -0 into 0. */
  private void add(Task task, int number, List<String> named) {
    duration[number] = task.durationSeconds() + 0.0;
    cpu[number] = task.cpu();
    memory[number] = task.memory();
    deadline[number] = task.deadlineSeconds();
    for (int column = 0; column < ownColumns; column++) {
      ownTimes[number * ownColumns + column] = task.secondsOn(named.get(column)) + 0.0;
    }
    requireSchedulable(task, number);
  }

  private static List<String> namesWithOwnTimes(Fleet fleet, List<? extends Task> tasks) {
    return fleet.types().stream()
        .map(VmType::name)
        .distinct()
        .filter(name -> hasOwnTimes(name, tasks))
        .toList();
  }

  private static boolean hasOwnTimes(String vmType, List<? extends Task> tasks) {
    for (Task task : tasks) {
      if (!Double.isNaN(task.secondsOn(vmType))) {
        return true;
      }
    }
    return false;
  }

  private static Object identity(VmType type, double freeShare, List<String> named) {
    return List.of(
        type.speed(),
        freeShare,
        type.cpu(),
        type.memory(),
        type.pricePerHour(),
        type.bytesPerSecond(),
        named.indexOf(type.name()));
  }

  private void requireSchedulable(Task task, int number) {
    boolean fits = false;
    for (int type = 0; type < vmTypes.length; type++) {
      if (vmTypes[type].fits(cpu[number], memory[number])) {
        fits = true;
        double time = timeOnType(number, type);
        if (!(time >= 0 && time <= LONGEST_TIME)) {
          throw new BadInputException(
              "task %s takes %s s on VM type %s; a time must be from 0 to 1e100."
                  .formatted(BadInputException.quote(task.id()), time, vmTypes[type].name()));
        }
      }
    }
    if (!fits) {
      throw new BadInputException(
          "task %s asks for CPU %s and memory %s, and no VM has both; add a VM type that does."
              .formatted(BadInputException.quote(task.id()), task.cpu(), task.memory()));
    }
  }

  @Override
  public double timeOnType(int task, int type) {
    VmType vm = vmTypes[type];
    if (!vm.fits(cpu[task], memory[task])) {
      return Double.POSITIVE_INFINITY;
    }
    double own = ownColumn[type] < 0 ? Double.NaN : ownTimes[task * ownColumns + ownColumn[type]];
    return (Double.isNaN(own) ? duration[task] / vm.speed() : own) / freeShare[type];
  }

  @Override
  public double priceOfType(int type) {
    return vmTypes[type].pricePerHour() / SECONDS_PER_HOUR;
  }

  @Override
  public double deadline(int task) {
    return deadline[task];
  }

  /** One order serves every type, where speed scales all times alike. */
  @Override
  public int[][] shortestFirst() {
    if (ownColumns > 0) {
      return super.shortestFirst();
    }
    int[][] orders = new int[types()][];
    Arrays.fill(orders, Indices.sortedBy(tasks(), task -> duration[task]));
    return orders;
  }

  /** Tasks that may use the same types are merged into one row, with the sum of their durations. */
  @Override
  public Relaxation relax(double cap) {
    if (ownColumns > 0) {
      return super.relax(cap);
    }
    Map<BitSet, double[]> work = new LinkedHashMap<>();
    BitSet usable = new BitSet(types());
    for (int task = 0; task < tasks(); task++) {
      for (int type = 0; type < types(); type++) {
        usable.set(type, timeOnType(task, type) <= cap);
      }
      double[] sum = work.get(usable);
      if (sum == null) {
        work.put((BitSet) usable.clone(), new double[] {duration[task]});
      } else {
        sum[0] += duration[task];
      }
    }
    List<BitSet> allowed = new ArrayList<>(work.keySet());
    double[] seconds = work.values().stream().mapToDouble(sum -> sum[0]).toArray();
    return Relaxation.of(
        this,
        seconds.length,
        (row, type) ->
            allowed.get(row).get(type)
                ? seconds[row] / vmTypes[type].speed() / freeShare[type]
                : Double.POSITIVE_INFINITY);
  }

  @Override
  public int @Nullable [] racks() {
    if (fleet.types().stream().allMatch(type -> type.rack() == null)) {
      return null;
    }
    int[] rack = Indices.groupBy(machines(), vm -> Objects.toString(fleet.typeOf(vm).rack(), ""));
    Arrays.setAll(rack, vm -> fleet.typeOf(vm).rack() == null ? -1 : rack[vm]);
    return rack;
  }
}
