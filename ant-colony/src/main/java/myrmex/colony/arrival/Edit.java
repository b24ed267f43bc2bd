package myrmex.colony.arrival;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import myrmex.colony.Requests;
import myrmex.colony.Workload;

/**
 * A trial change to one {@link Sequence}: some places get other tasks, and the later tasks start
 * anew until the change has died away.
 */
final class Edit {
  /** A trial is given up once so many tasks in a row start later, and none sooner. */
  private static final int MOST_DELAYED = 6;

  private final Workload workload;
  private final int[] machineOf;
  private final double[] startOf;

  /** The new tasks of the places {@code from} to {@code to}, with their present starts. */
  private final Sequence head = new Sequence(-1, 8);

  private Sequence sequence = head;
  private int from;
  private int to;

  /** The new starts of the head, and of the tasks after it. */
  private double[] starts = new double[64];

  private int count;
  private long steps;

  private final Running running = new Running();

  /** What {@link #undo} restores: pairs of a task and its machine, and its start. */
  private final IntArrayList triedTasks = new IntArrayList();

  private final DoubleArrayList triedStarts = new DoubleArrayList();

  /** The arrays are the timeline's, and are changed by {@link #apply}. */
  Edit(Workload workload, int[] machineOf, double[] startOf) {
    this.workload = workload;
    this.machineOf = machineOf;
    this.startOf = startOf;
  }

  /** Begins a change that empties the places from {@code first} to before {@code after}. */
  Edit replace(Sequence changed, int first, int after) {
    sequence = changed;
    from = first;
    to = after;
    head.size = 0;
    return this;
  }

  Edit add(int task) {
    head.reserve(head.size + 1);
    head.set(head.size++, workload, task, sequence.machine, startOf[task]);
    return this;
  }

  /** Adds the tasks of these places of the sequence. */
  Edit keep(int first, int after) {
    head.reserve(head.size + after - first);
    sequence.copy(first, head, head.size, after - first);
    head.size += after - first;
    return this;
  }

  /**
   * The change of the total wait.
   *
   * @param limit a trial that is above this, and keeps rising, is given up as infinite
   */
  double weigh(double limit) {
    double now = from == 0 ? 0 : sequence.clock[from - 1];
    enter(now);
    int length = head.size + sequence.size - to;
    starts = length > starts.length ? new double[2 * length] : starts;
    // Until then, the machine may hold something else than it does now.
    double differsUntil = to > from ? sequence.clock[to - 1] : 0;
    for (int place = from; place < to; place++) {
      differsUntil = Math.max(differsUntil, sequence.start[place] + sequence.time[place]);
    }
    double change = 0;
    int delayed = 0;
    for (count = 0; count < length; count++) {
      boolean isNew = count < head.size;
      Sequence source = isNew ? head : sequence;
      int place = isNew ? count : to + count - head.size;
      double time = source.time[place];
      double start = source.ready[place];
      if (workload.hasDependencies()) {
        start = workload.ready(source.task[place], sequence.machine, machineOf, startOf);
      }
      if (time > 0) {
        now =
            running.admit(now > start ? now : start, time, source.cpu[place], source.memory[place]);
        start = now;
      }
      double before = source.start[place];
      starts[count] = start;
      if (workload.hasDependencies() && (isNew || start != before)) {
        tryOut(source.task[place], start);
      }
      if (isNew || start != before) {
        change += start - before;
        double end = (start > before ? start : before) + time;
        differsUntil = end > differsUntil ? end : differsUntil;
        delayed = start > before && !isNew ? delayed + 1 : 0;
        if (delayed >= MOST_DELAYED && change > limit) {
          change = Double.POSITIVE_INFINITY;
          break;
        }
      } else if (time > 0 && now >= differsUntil) {
        break;
      }
    }
    steps += count;
    return change;
  }

  /** Finds the tasks before the change that still run. */
  private void enter(double now) {
    Requests requests = workload.requests();
    int type = workload.problem().typeOf(sequence.machine);
    running.clear(requests.cpuOfType(type), requests.memoryOfType(type));
    int place = from - 1;
    for (; place >= 0 && sequence.lastEnd[place] > now; place--) {
      double end = sequence.start[place] + sequence.time[place];
      if (end > now && sequence.time[place] > 0) {
        running.add(end, sequence.cpu[place], sequence.memory[place]);
        steps++;
      }
    }
    steps += 4 + (from - place) / 8;
  }

  /** With dependencies a trial writes into the timeline, where the tasks' children can see it. */
  private void tryOut(int task, double start) {
    triedTasks.add(task);
    triedTasks.add(machineOf[task]);
    triedStarts.add(startOf[task]);
    machineOf[task] = sequence.machine;
    startOf[task] = start;
    steps += 2L * workload.parents(task).length;
  }

  /** Whether every task of the trial, and each of their children, starts once it is ready. */
  boolean keepsOrder() {
    for (int tried = 0; tried < triedStarts.size(); tried++) {
      int task = triedTasks.getInt(2 * tried);
      if (isEarly(task)) {
        return false;
      }
      for (int child : workload.children(task)) {
        if (isEarly(child)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean isEarly(int task) {
    steps += 1 + workload.parents(task).length / 2;
    return startOf[task] < workload.ready(task, machineOf[task], machineOf, startOf);
  }

  /** Takes the last trial back. */
  void undo() {
    for (int tried = 0; tried < triedStarts.size(); tried++) {
      machineOf[triedTasks.getInt(2 * tried)] = triedTasks.getInt(2 * tried + 1);
      startOf[triedTasks.getInt(2 * tried)] = triedStarts.getDouble(tried);
    }
    triedTasks.clear();
    triedStarts.clear();
  }

  /** Makes it final. */
  void apply() {
    triedTasks.clear();
    triedStarts.clear();
    int size = sequence.size + head.size - (to - from);
    sequence.reserve(size);
    if (size != sequence.size) {
      sequence.copy(to, sequence, from + head.size, sequence.size - to);
    }
    head.copy(0, sequence, from, head.size);
    System.arraycopy(starts, 0, sequence.start, from, count);
    sequence.size = size;
    for (int place = from; place < from + count; place++) {
      machineOf[sequence.task[place]] = sequence.machine;
      startOf[sequence.task[place]] = sequence.start[place];
    }
    sequence.summarise(from);
    steps += (size - from) / 4;
  }

  /** The work of all trials so far: about one for each task that got a start. */
  long steps() {
    return steps;
  }
}
