package myrmex.gpu.shared;

/**
 * What one ant works on: some VMs, their tasks, and a pool of tasks that have no VM. All are
 * numbered from 0 within the crew. Times are whole ticks, and run from the timeline's end toward
 * its start, so a task's release time is a stretch that must be left after it.
 *
 * <p>The tasks are in lists of similar requests. A list starts with the task whose time and release
 * add up to most.
 */
public final class Crew {
  /** No horizon is longer. */
  public static final int LONGEST_HORIZON = 1 << 28;

  /** The time of a task that cannot run on a type. */
  public static final int TOO_LONG = 1 << 29;

  public static final int MOST_LISTS = 256;

  /** The request of a task that takes a whole VM. It is above every VM's size. */
  public static final int WHOLE = 1 << 30;

  /** The highest {@link #pace}. */
  public static final int FULL_PACE = 1 << 20;

  public static final long HIGHEST_WORTH = 1L << 48;

  static final int ONE_BITS = 12;

  /** A price, an attraction or a share of 1. */
  public static final int ONE = 1 << ONE_BITS;

  /** The end of an order. */
  public static final int NONE = -1;

  /** The {@link #next} of a task in the pool. */
  public static final int POOLED = -2;

  /** The makespan that is sought. */
  public final int target;

  // For each task.
  public final int[] cpu;
  public final int[] memory;
  public final int[] release;

  /** In ticks times pace. */
  public final long[] worth;

  /** What its worth is multiplied by. Ants raise it while the task is in the pool. */
  public final int[] price;

  /** The task that starts after it on its VM. */
  public final int[] next;

  /** Type by type, each task's time: at least 1. */
  public final int[] time;

  /** The first task of each list, and then the number of tasks. */
  public final int[] lists;

  // For each VM.
  public final int[] type;
  public final int[] vmCpu;
  public final int[] vmMemory;

  /** How long it may work: the target, less the time at which it opens. */
  public final int[] horizon;

  /** The worth that it gets done in a tick if it is full: at least 1. */
  public final int[] pace;

  /** The share of its pace that is for its CPU. The rest is for its memory. */
  public final int[] cpuPart;

  /** The task that it starts with. */
  public final int[] first;

  /** VM by VM, what it multiplies the worth of each list's tasks by: from 1 to 2. */
  public final int[] attraction;

  /** A crew of this size, to be filled in. */
  public Crew(int target, int tasks, int listCount, int vms, int types) {
    this.target = target;
    cpu = new int[tasks];
    memory = new int[tasks];
    release = new int[tasks];
    worth = new long[tasks];
    price = new int[tasks];
    next = new int[tasks];
    time = new int[Math.multiplyExact(tasks, types)];
    lists = new int[listCount + 1];
    type = new int[vms];
    vmCpu = new int[vms];
    vmMemory = new int[vms];
    horizon = new int[vms];
    pace = new int[vms];
    cpuPart = new int[vms];
    first = new int[vms];
    attraction = new int[vms * listCount];
  }

  public int tasks() {
    return cpu.length;
  }

  public int vms() {
    return type.length;
  }

  public int listCount() {
    return lists.length - 1;
  }

  /** An ant returns one row: each task's {@link #next}, its {@link #price}, and each VM's first. */
  public int rowLength() {
    return 2 * tasks() + vms();
  }
}
