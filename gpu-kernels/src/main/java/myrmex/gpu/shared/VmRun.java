package myrmex.gpu.shared;

/** One VM of a {@link Crew}, whose tasks start in the order given, each as soon as it has room. */
final class VmRun {
  private final Crew crew;

  /** A heap of the running tasks: each entry is an end, and then a task. */
  private final long[] running;

  /** The tasks that have started since the count was last set to 0, over one or more VMs. */
  final int[] started;

  int startedCount;

  /** This VM's tasks in the order of their ends. */
  final int[] ended;

  private int endedCount;
  private int runningCount;
  private int times;
  private boolean turned;
  int vm;
  int now;
  int freeCpu;
  int freeMemory;

  VmRun(Crew crew) {
    this.crew = crew;
    running = new long[crew.tasks()];
    started = new int[crew.tasks()];
    ended = new int[crew.tasks()];
  }

  /** Begins with an empty VM. If it is turned, time runs from its opening to the target. */
  void open(int one, boolean isTurned) {
    vm = one;
    turned = isTurned;
    times = crew.type[one] * crew.tasks();
    now = 0;
    freeCpu = crew.vmCpu[one];
    freeMemory = crew.vmMemory[one];
    runningCount = 0;
    endedCount = 0;
  }

  int cpu(int task) {
    return Math.min(crew.cpu[task], crew.vmCpu[vm]);
  }

  int memory(int task) {
    return Math.min(crew.memory[task], crew.vmMemory[vm]);
  }

  int time(int task) {
    return crew.time[times + task];
  }

  private int earliest(int task) {
    return turned ? crew.release[task] - (crew.target - crew.horizon[vm]) : 0;
  }

  private int latest(int task) {
    int horizon = crew.horizon[vm];
    return (turned ? horizon : Math.min(horizon, crew.target - crew.release[task])) - time(task);
  }

  /** Whether the task could start now, given room. */
  boolean isInTime(int task) {
    return now <= latest(task) && now >= earliest(task);
  }

  /** Waits for room and starts the task; false if it would then end too late. */
  boolean append(int task) {
    int latest = latest(task);
    if (Math.max(now, earliest(task)) > latest) {
      return false;
    }
    while (cpu(task) > freeCpu || memory(task) > freeMemory) {
      if (nextEnd() > latest) {
        return false;
      }
      endNext();
    }
    now = Math.max(now, earliest(task));
    start(task);
    return true;
  }

  /** Starts a task that has room now. */
  void start(int task) {
    freeCpu -= cpu(task);
    freeMemory -= memory(task);
    started[startedCount++] = task;
    long entry = (((long) now + time(task)) << 32) | task;
    int at = runningCount++;
    for (; at > 0 && running[(at - 1) / 2] > entry; at = (at - 1) / 2) {
      running[at] = running[(at - 1) / 2];
    }
    running[at] = entry;
  }

  /** Goes on to the next instant at which tasks end; false if none runs. */
  boolean waitForEnd() {
    if (runningCount == 0) {
      return false;
    }
    do {
      endNext();
    } while (runningCount > 0 && nextEnd() <= now);
    return true;
  }

  private int nextEnd() {
    return (int) (running[0] >> 32);
  }

  private void endNext() {
    int task = (int) running[0];
    now = Math.max(now, nextEnd());
    freeCpu += cpu(task);
    freeMemory += memory(task);
    ended[endedCount++] = task;
    long entry = running[--runningCount];
    int at = 0;
    for (int child = 1; child < runningCount; at = child, child = 2 * at + 1) {
      if (child + 1 < runningCount && running[child + 1] < running[child]) {
        child++;
      }
      if (running[child] > entry) {
        break;
      }
      running[at] = running[child];
    }
    running[at] = entry;
  }
}
