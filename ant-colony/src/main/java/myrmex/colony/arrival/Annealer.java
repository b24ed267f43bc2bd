package myrmex.colony.arrival;

import java.util.SplittableRandom;
import myrmex.colony.Indices;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;

/**
 * Moves and swaps tasks within and between the machines' {@link Sequence}s. It sweeps over the
 * tasks by start, so that one move's data is at hand for the next.
 */
final class Annealer {
  /** A task moves at most so many places within its machine. */
  private static final int REACH = 64;

  /** The shares of the moves that stay on a machine, and that take a task away without a swap. */
  private static final double REORDERS = 0.3;

  private static final double TRANSFERS = 0.2;

  private final Workload workload;
  private final boolean looksBack;
  private final SplittableRandom random;
  private final int[] machineOf;
  private final double[] start;
  private final Sequence[] sequences;
  private final Edit one;
  private final Edit other;

  private int[] sweep = {};
  private int swept;
  private boolean isBackward;
  private double totalWait;
  private long steps;

  /** Where {@link #aim} has pointed. */
  private Sequence target;

  private int there;

  /** With {@code looksBack}, every other sweep runs from the last start to the first. */
  Annealer(Workload workload, Timeline timeline, boolean looksBack, SplittableRandom random) {
    this.workload = workload;
    this.looksBack = looksBack;
    this.random = random;
    machineOf = timeline.assignment();
    start = timeline.starts();
    one = new Edit(workload, machineOf, start);
    other = new Edit(workload, machineOf, start);
    totalWait = timeline.meanWait(workload) * workload.tasks();
    int[][] tasksOf = timeline.tasksOfMachines(workload);
    sequences = new Sequence[tasksOf.length];
    for (int machine = 0; machine < tasksOf.length; machine++) {
      Sequence sequence = new Sequence(machine, tasksOf[machine].length);
      for (int task : tasksOf[machine]) {
        sequence.set(sequence.size++, workload, task, machine, start[task]);
      }
      sequence.summarise(0);
      sequences[machine] = sequence;
      // A task that was held back for nothing starts sooner.
      one.replace(sequence, 0, sequence.size).keep(0, sequence.size);
      decide(0, false);
    }
    target = sequences[0];
  }

  /** The temperature is in units of the total wait. */
  void run(int moves, double temperature) {
    for (int move = 0; move < moves; move++) {
      if (swept == sweep.length) {
        beginSweep();
      }
      steps += 4;
      move(sweep[swept++], -temperature * StrictMath.log(1 - random.nextDouble()));
    }
  }

  private void beginSweep() {
    isBackward = looksBack && !isBackward;
    sweep = Indices.sortedBy(start.length, task -> isBackward ? -start[task] : start[task]);
    swept = 0;
    steps += start.length;
  }

  /** Tries one move of the task, and makes it if the total wait rises by at most the slack. */
  private void move(int task, double slack) {
    Sequence own = sequences[machineOf[task]];
    int place = own.placeOf(task, start[task]);
    double draw = random.nextDouble();
    if (draw < REORDERS || sequences.length == 1) {
      reorder(own, place, slack);
    } else if (draw < REORDERS + TRANSFERS) {
      if (aim(task)) {
        one.replace(target, there, there).add(task);
        other.replace(own, place, place + 1);
        decide(slack, true);
      }
    } else {
      swap(own, place, slack);
    }
  }

  private void reorder(Sequence own, int place, double slack) {
    int distance = 1 + random.nextInt(1 + random.nextInt(Math.min(REACH, own.size)));
    int to = random.nextBoolean() ? place + distance : place - distance;
    if (to < 0 || to >= own.size) {
      return;
    }
    int low = Math.min(place, to);
    int high = Math.max(place, to);
    one.replace(own, low, high + 1);
    if (random.nextInt(3) == 0) {
      one.keep(high, high + 1).keep(low + 1, high).keep(low, low + 1);
    } else if (to < place) {
      one.keep(high, high + 1).keep(low, high);
    } else {
      one.keep(low + 1, high + 1).keep(low, low + 1);
    }
    decide(slack, false);
  }

  /** Draws a place on another machine, between the task's release and its start. */
  private boolean aim(int task) {
    boolean anyMachine = random.nextInt(8) == 0;
    int machine =
        anyMachine ? random.nextInt(sequences.length) : machineOf[random.nextInt(start.length)];
    if (machine == machineOf[task]
        || Double.isInfinite(workload.time(task, machine) + workload.opens(machine))) {
      return false;
    }
    double sooner = random.nextInt(3) == 0 ? 0 : random.nextDouble();
    double at = start[task] - sooner * (start[task] - workload.release(task));
    target = sequences[machine];
    there = Math.max(0, Math.min(target.size, target.placeAt(at) + random.nextInt(-1, 2)));
    steps += 2;
    return true;
  }

  private void swap(Sequence own, int place, double slack) {
    int task = own.task[place];
    if (aim(task)
        && there < target.size
        && Double.isFinite(workload.time(target.task[there], own.machine))) {
      one.replace(target, there, there + 1).add(task);
      other.replace(own, place, place + 1).add(target.task[there]);
      decide(slack, true);
    }
  }

  private void decide(double slack, boolean both) {
    double change = one.weigh(slack);
    if (both) {
      change += Double.isFinite(change) ? other.weigh(slack - change) : 0;
    }
    if (change <= slack && one.keepsOrder() && (!both || other.keepsOrder())) {
      one.apply();
      if (both) {
        other.apply();
      }
      totalWait += change;
    } else {
      other.undo();
      one.undo();
    }
  }

  /** As summed up over the moves, and so with their rounding. */
  double meanWait() {
    return totalWait / workload.tasks();
  }

  long steps() {
    return steps + one.steps() + other.steps();
  }

  Timeline timeline() {
    return new Timeline(machineOf, start);
  }
}
