package myrmex.colony.shared;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import myrmex.colony.Indices;
import myrmex.colony.Requests;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.shared.Crew;

/**
 * One generation's split of the VMs into crews, at random. Each gets its VMs' tasks and a part of
 * the pool, so that their ants never want the same task.
 */
final class Crews {
  final List<Crew> list = new ArrayList<>();
  private final TaskTable table;
  private final Orders orders;
  private final Trails trails;
  private final int[][] vmsOf;
  private final int[][] placesOf;

  /** Each task's number in its crew. */
  private final int[] local;

  Crews(TaskTable table, Orders orders, Trails trails, int count, int target, Random random) {
    this.table = table;
    this.orders = orders;
    this.trails = trails;
    // Dealt type by type, every crew is like the whole fleet.
    int[] shuffled = IntArrays.shuffle(table.vms.clone(), random);
    IntArrays.mergeSort(shuffled, (a, b) -> table.problem().typeOf(a) - table.problem().typeOf(b));
    int[] crewOfVm = new int[table.workload.machines()];
    for (int i = 0; i < shuffled.length; i++) {
      crewOfVm[shuffled[i]] = i % count;
    }
    int[] crewOfPlace = new int[table.tasks()];
    for (int place = 0, turn = random.nextInt(count); place < crewOfPlace.length; place++) {
      int vm = orders.vmOf[place];
      crewOfPlace[place] = vm == Crew.POOLED ? turn++ % count : crewOfVm[vm];
    }
    vmsOf = Indices.members(Arrays.stream(shuffled).map(vm -> crewOfVm[vm]).toArray(), count);
    placesOf = Indices.members(crewOfPlace, count);
    local = new int[crewOfPlace.length];
    for (int crew = 0; crew < count; crew++) {
      int[] vms = vmsOf[crew];
      Arrays.setAll(vms, i -> shuffled[vms[i]]);
      IntArrays.shuffle(vms, random);
      list.add(crew(vms, placesOf[crew], target));
    }
  }

  private Crew crew(int[] vms, int[] places, int target) {
    Int2IntLinkedOpenHashMap types = new Int2IntLinkedOpenHashMap();
    Arrays.stream(vms).forEach(vm -> types.putIfAbsent(table.problem().typeOf(vm), types.size()));
    Crew crew = new Crew(target, places.length, table.listCount(), vms.length, types.size());
    for (int task = 0, list = 0; task < places.length; task++) {
      int place = places[task];
      while (place >= table.lists[list + 1]) {
        crew.lists[++list] = task;
      }
      local[place] = task;
      crew.cpu[task] = table.cpu[place];
      crew.memory[task] = table.memory[place];
      crew.release[task] = table.release[place];
      crew.worth[task] =
          Math.min(
              Crew.HIGHEST_WORTH, (long) (table.worth[place] * (double) trails.listPrice(list)));
      crew.price[task] = trails.taskPrice[place];
    }
    for (int list = table.listCount();
        list > 0 && (places.length == 0 || table.lists[list] > places[places.length - 1]);
        list--) {
      crew.lists[list] = places.length;
    }
    Arrays.setAll(crew.next, task -> renamed(orders.next[places[task]], local));
    types.forEach(
        (type, row) -> {
          int own = type;
          int from = row * places.length;
          for (int task = 0; task < places.length; task++) {
            crew.time[from + task] = table.ticksOn(places[task], own);
          }
        });
    Requests requests = table.workload.requests();
    for (int i = 0; i < vms.length; i++) {
      int type = table.problem().typeOf(vms[i]);
      crew.type[i] = types.get(type);
      crew.vmCpu[i] = requests.cpuOfType(type);
      crew.vmMemory[i] = requests.memoryOfType(type);
      crew.horizon[i] = Math.max(1, target - table.ticks(table.workload.opens(vms[i])));
      crew.pace[i] = table.pace[type];
      crew.cpuPart[i] = table.cpuPart[type];
      crew.first[i] = renamed(orders.first[vms[i]], local);
      for (int list = 0; list < table.listCount(); list++) {
        crew.attraction[i * table.listCount() + list] = trails.attraction(vms[i], list);
      }
    }
    return crew;
  }

  private static int renamed(int task, int[] names) {
    return task < 0 ? task : names[task];
  }

  /** Takes over what the best ant of each crew has made. */
  void adopt(List<Ant> ants) {
    for (int crew = 0; crew < ants.size(); crew++) {
      int[] row = ants.get(crew).choice();
      int[] places = placesOf[crew];
      for (int task = 0; task < places.length; task++) {
        orders.next[places[task]] = renamed(row[task], places);
        orders.vmOf[places[task]] = Crew.POOLED;
        trails.taskPrice[places[task]] = row[places.length + task];
      }
      for (int i = 0; i < vmsOf[crew].length; i++) {
        int first = row[2 * places.length + i];
        orders.first[vmsOf[crew][i]] = renamed(first, places);
        for (int task = first; task != Crew.NONE; task = row[task]) {
          orders.vmOf[places[task]] = vmsOf[crew][i];
        }
      }
    }
  }
}
