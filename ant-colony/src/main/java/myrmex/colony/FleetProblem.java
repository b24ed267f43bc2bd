package myrmex.colony;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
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

/** Tasks on a fleet. Times are worked out when asked for, so memory is tasks plus VMs. */
final class FleetProblem extends Problem {
  private final Fleet fleet;
  private final VmType[] vmTypes;
  private final double[] duration;
  private final double[] cpu;
  private final double[] memory;

  FleetProblem(Fleet fleet, List<? extends Task> tasks) {
    super(tasks.size(), Groups.number(fleet.size(), vm -> capability(fleet.typeOf(vm))));
    this.fleet = fleet;
    this.vmTypes = new VmType[types()];
    Arrays.setAll(vmTypes, type -> fleet.typeOf(machinesOf(type)[0]));
    this.duration = tasks.stream().mapToDouble(task -> task.durationSeconds() + 0.0).toArray();
    this.cpu = tasks.stream().mapToDouble(Task::cpu).toArray();
    this.memory = tasks.stream().mapToDouble(Task::memory).toArray();
    tasks.forEach(this::requireSchedulable);
  }

  private static List<Double> capability(VmType type) {
    return List.of(type.speed(), type.cpu(), type.memory());
  }

  private void requireSchedulable(Task task) {
    if (!(task.durationSeconds() >= 0 && task.durationSeconds() <= LONGEST_TIME)) {
      throw new BadInputException(
          "task %s lasts %s s; a duration must be from 0 to 1e100."
              .formatted(BadInputException.quote(task.id()), task.durationSeconds()));
    }
    for (VmType type : vmTypes) {
      if (type.fits(task.cpu(), task.memory())) {
        return;
      }
    }
    throw new BadInputException(
        "task %s asks for CPU %s and memory %s, and no VM has both; add a VM type that does."
            .formatted(BadInputException.quote(task.id()), task.cpu(), task.memory()));
  }

  @Override
  double timeOnType(int task, int type) {
    VmType vm = vmTypes[type];
    return vm.fits(cpu[task], memory[task])
        ? duration[task] / vm.speed()
        : Double.POSITIVE_INFINITY;
  }

  /** One order serves every type, since speed scales all times alike. */
  @Override
  int[][] shortestFirst() {
    int[] order = IntStream.range(0, tasks()).toArray();
    DoubleArrays.radixSortIndirect(order, duration, true);
    int[][] orders = new int[types()][];
    Arrays.fill(orders, order);
    return orders;
  }

  /** Tasks that may use the same types are one piece of work, as long as all of them together. */
  @Override
  Relaxation relax(double cap) {
    Map<BitSet, Double> work = new LinkedHashMap<>();
    for (int task = 0; task < tasks(); task++) {
      BitSet allowed = new BitSet(types());
      for (int type = 0; type < types(); type++) {
        allowed.set(type, timeOnType(task, type) <= cap);
      }
      work.merge(allowed, duration[task], Double::sum);
    }
    List<BitSet> allowed = new ArrayList<>(work.keySet());
    double[] seconds = work.values().stream().mapToDouble(Double::doubleValue).toArray();
    return Relaxation.of(
        this,
        seconds.length,
        (row, type) ->
            allowed.get(row).get(type)
                ? seconds[row] / vmTypes[type].speed()
                : Double.POSITIVE_INFINITY);
  }

  @Override
  int @Nullable [] racks() {
    if (fleet.types().stream().allMatch(type -> type.rack() == null)) {
      return null;
    }
    int[] rack = Groups.number(machines(), vm -> Objects.toString(fleet.typeOf(vm).rack(), ""));
    Arrays.setAll(rack, vm -> fleet.typeOf(vm).rack() == null ? -1 : rack[vm]);
    return rack;
  }
}
