package myrmex.colony.shared;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.Indices;
import myrmex.colony.Requests;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.gpu.shared.Crew;

/**
 * A schedule as the ants keep it: for each VM the order of its tasks, from the last to end to the
 * first, and a pool of tasks that have no VM. Tasks are numbered by their place in a {@link
 * TaskTable}.
 */
final class Orders {
  /** As in {@link Crew}. */
  final int[] first;

  final int[] next;

  /** Each task's VM, or {@link Crew#POOLED}. */
  final int[] vmOf;

  private final TaskTable table;
  private final Workload workload;

  Orders(TaskTable table, Timeline timeline) {
    this.table = table;
    workload = table.workload;
    first = new int[workload.machines()];
    next = new int[table.tasks()];
    vmOf = new int[next.length];
    Arrays.fill(first, Crew.NONE);
    for (int place : Indices.sortedBy(next.length, i -> timeline.end(workload, table.task[i]))) {
      int vm = timeline.machineOf(table.task[place]);
      next[place] = first[vm];
      first[vm] = place;
      vmOf[place] = vm;
    }
  }

  /**
   * The timeline in the workload's own times. Any pooled tasks go first, the longest nearest to the
   * others, each on the VM that then needs least time.
   */
  Timeline timeline() {
    double[] end = new double[workload.tasks()];
    Run[] mirrored = new Run[first.length];
    for (int vm : table.vms) {
      mirrored[vm] = new Run(vm, end, 0);
      for (int place = first[vm]; place != Crew.NONE; place = next[place]) {
        mirrored[vm].start(table.task[place], 0);
      }
    }
    addPool(mirrored);
    int[] machineOf = new int[end.length];
    double[] start = new double[end.length];
    for (int vm : table.vms) {
      int[] tasks = mirrored[vm].tasks.toIntArray();
      IntArrays.mergeSort(tasks, (a, b) -> Double.compare(end[b], end[a]));
      Run run = new Run(vm, end, workload.opens(vm));
      for (int task : tasks) {
        machineOf[task] = vm;
        start[task] = run.start(task, workload.release(task));
      }
    }
    return new Timeline(machineOf, start);
  }

  private void addPool(Run[] runs) {
    int[] pool =
        IntStream.range(0, next.length)
            .filter(i -> next[i] == Crew.POOLED)
            .map(i -> table.task[i])
            .toArray();
    if (pool.length == 0) {
      return;
    }
    IntHeapPriorityQueue[] soonest = new IntHeapPriorityQueue[table.problem().types()];
    Arrays.setAll(
        soonest,
        type -> new IntHeapPriorityQueue((a, b) -> Double.compare(runs[a].used(), runs[b].used())));
    Arrays.stream(table.vms).forEach(vm -> soonest[table.problem().typeOf(vm)].enqueue(vm));
    for (int i :
        Indices.sortedBy(
            pool.length,
            i -> -table.problem().timeOnType(pool[i], table.problem().fastestType(pool[i])))) {
      int best = 0;
      double least = Double.POSITIVE_INFINITY;
      for (int type = 0; type < soonest.length; type++) {
        if (!soonest[type].isEmpty()) {
          double ends =
              runs[soonest[type].firstInt()].used() + table.problem().timeOnType(pool[i], type);
          best = ends < least ? type : best;
          least = Math.min(least, ends);
        }
      }
      runs[soonest[best].firstInt()].start(pool[i], 0);
      soonest[best].changed();
    }
  }

  /** One VM, whose tasks start in the order given, each as soon as there is room. */
  private final class Run {
    final IntArrayList tasks = new IntArrayList();
    private final int vm;
    private final int type;
    private final double[] end;
    private final IntHeapPriorityQueue running;
    private double now;
    private int freeCpu;
    private int freeMemory;

    Run(int vm, double[] end, double from) {
      this.vm = vm;
      this.end = end;
      type = table.problem().typeOf(vm);
      now = from;
      running = new IntHeapPriorityQueue((a, b) -> Double.compare(end[a], end[b]));
      freeCpu = workload.requests().cpuOfType(type);
      freeMemory = workload.requests().memoryOfType(type);
    }

    double start(int task, double notBefore) {
      Requests requests = workload.requests();
      now = Math.max(now, notBefore);
      freeCpu -= requests.cpu(task, type);
      freeMemory -= requests.memory(task, type);
      while (freeCpu < 0 || freeMemory < 0) {
        int ended = running.dequeueInt();
        now = Math.max(now, end[ended]);
        freeCpu += requests.cpu(ended, type);
        freeMemory += requests.memory(ended, type);
      }
      end[task] = now + workload.time(task, vm);
      running.enqueue(task);
      tasks.add(task);
      return now;
    }

    /** About when it could start one more, with the time that it is closed. */
    double used() {
      return workload.opens(vm)
          + (running.isEmpty() ? now : Math.max(now, end[running.firstInt()]));
    }
  }
}
