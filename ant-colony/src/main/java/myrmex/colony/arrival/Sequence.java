package myrmex.colony.arrival;

import java.util.Arrays;
import myrmex.colony.Requests;
import myrmex.colony.Workload;

/**
 * The tasks of one machine in the order of their starts. Each starts once it is ready, the one
 * before it has started, and there is room. Some such timeline is optimal: put an optimal one in
 * this form, and no task starts later than it did.
 */
final class Sequence {
  final int machine;
  int size;
  int[] task;
  int[] cpu;
  int[] memory;
  double[] ready;
  double[] time;
  double[] start;

  /** Up to each place: the latest start of a task that takes any time, and the latest end. */
  double[] clock;

  double[] lastEnd;

  Sequence(int machine, int room) {
    this.machine = machine;
    task = new int[room];
    cpu = new int[room];
    memory = new int[room];
    ready = new double[room];
    time = new double[room];
    start = new double[room];
    clock = new double[room];
    lastEnd = new double[room];
  }

  /** Makes room for so many tasks. */
  void reserve(int tasks) {
    if (tasks > task.length) {
      int room = tasks + tasks / 8 + 2;
      task = Arrays.copyOf(task, room);
      cpu = Arrays.copyOf(cpu, room);
      memory = Arrays.copyOf(memory, room);
      ready = Arrays.copyOf(ready, room);
      time = Arrays.copyOf(time, room);
      start = Arrays.copyOf(start, room);
      clock = Arrays.copyOf(clock, room);
      lastEnd = Arrays.copyOf(lastEnd, room);
    }
  }

  /** Writes a task and its present start into a place. */
  void set(int place, Workload workload, int newTask, int onMachine, double at) {
    Requests requests = workload.requests();
    int type = workload.problem().typeOf(onMachine);
    task[place] = newTask;
    cpu[place] = requests.cpu(newTask, type);
    memory[place] = requests.memory(newTask, type);
    ready[place] = Math.max(workload.release(newTask), workload.opens(onMachine));
    time[place] = workload.time(newTask, onMachine);
    start[place] = at;
  }

  void copy(int from, Sequence target, int to, int length) {
    System.arraycopy(task, from, target.task, to, length);
    System.arraycopy(cpu, from, target.cpu, to, length);
    System.arraycopy(memory, from, target.memory, to, length);
    System.arraycopy(ready, from, target.ready, to, length);
    System.arraycopy(time, from, target.time, to, length);
    System.arraycopy(start, from, target.start, to, length);
  }

  /** Brings {@link #clock} and {@link #lastEnd} up to date from a place on. */
  void summarise(int from) {
    double latestStart = from == 0 ? 0 : clock[from - 1];
    double latestEnd = from == 0 ? 0 : lastEnd[from - 1];
    for (int place = from; place < size; place++) {
      if (time[place] > 0) {
        latestStart = start[place];
        latestEnd = Math.max(latestEnd, start[place] + time[place]);
      }
      clock[place] = latestStart;
      lastEnd[place] = latestEnd;
    }
  }

  /** The first place whose task does not start before this time. */
  int placeAt(double at) {
    int low = 0;
    int high = size;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (clock[middle] < at) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The place of a task of this machine that starts at this time. */
  int placeOf(int wanted, double at) {
    int place = placeAt(at);
    for (int tried = 0; tried < size; tried++, place++) {
      place = place == size ? 0 : place;
      if (task[place] == wanted) {
        return place;
      }
    }
    throw new IllegalStateException("task " + wanted + " is not on machine " + machine);
  }
}
