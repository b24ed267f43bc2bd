package myrmex.colony.punctual;

import it.unimi.dsi.fastutil.ints.Int2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import myrmex.colony.Bill;
import myrmex.colony.Goal;
import myrmex.colony.Requests;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.timeline.Profile;

/** A timeline with a trial change, which is kept only if it is valid and does some good. */
final class Draft {
  /** A machine's tasks, and its room. */
  private record Load(IntArrayList tasks, Profile profile) {}

  private final Workload workload;
  private final Goal goal;
  private final double latestEnd;
  private final int[] machineOf;
  private final double[] start;
  private final Load[] loads;

  /** For each machine: the span that was paid for at first, or else all the time there is. */
  private final double[] freeFrom;

  private final double[] freeUntil;

  /** The timeline before the trial, and what the trial has touched. */
  private final int[] keptMachine;

  private final double[] keptStart;
  private final IntArrayList lifted = new IntArrayList();
  private final Int2ObjectLinkedOpenHashMap<Load> keptLoads = new Int2ObjectLinkedOpenHashMap<>();

  /** By how much the cost or the total wait may still rise. */
  private double credit;

  private long work;

  /**
   * A draft of a valid timeline.
   *
   * @param highest the value of the goal that must not be passed
   */
  Draft(Workload workload, Goal goal, Timeline timeline, double highest) {
    this.workload = workload;
    this.goal = goal;
    boolean forMakespan = goal.objective() == Goal.Objective.MAKESPAN;
    latestEnd =
        Math.min(Deadlines.latest(goal.deadline()), forMakespan ? highest : Double.MAX_VALUE);
    credit = (highest - goal.value(workload, timeline)) / 2;
    credit *= goal.objective() == Goal.Objective.MEAN_WAIT ? workload.tasks() : 1;
    machineOf = timeline.assignment();
    start = timeline.starts();
    keptMachine = timeline.assignment();
    keptStart = timeline.starts();
    loads = new Load[workload.machines()];
    freeFrom = new double[loads.length];
    freeUntil = new double[loads.length];
    int[][] tasksOf = timeline.tasksOfMachines(workload);
    for (int machine = 0; machine < loads.length; machine++) {
      loads[machine] = empty(machine);
      for (int task : tasksOf[machine]) {
        loads[machine].tasks.add(task);
        hold(task, 1);
      }
      settle(machine);
    }
  }

  private Load empty(int machine) {
    Requests requests = workload.requests();
    int type = workload.problem().typeOf(machine);
    return new Load(
        new IntArrayList(), new Profile(requests.cpuOfType(type), requests.memoryOfType(type)));
  }

  private void settle(int machine) {
    freeUntil[machine] = latestEnd;
    if (goal.objective() == Goal.Objective.COST) {
      int[] tasks = tasksOn(machine);
      double from = Arrays.stream(tasks).mapToDouble(task -> start[task]).min().orElse(0);
      double span = Arrays.stream(tasks).mapToDouble(this::end).max().orElse(0) - from;
      double paid = goal.billingPeriod() == 0 ? span : Bill.paidFor(span, goal.billingPeriod());
      freeFrom[machine] = from;
      freeUntil[machine] = Math.min(latestEnd, Deadlines.latest(from + paid));
    }
  }

  int machineOf(int task) {
    return machineOf[task];
  }

  double start(int task) {
    return start[task];
  }

  double end(int task) {
    return start[task] + workload.time(task, machineOf[task]);
  }

  boolean isLate(int task) {
    return Deadlines.isLate(end(task), workload.problem().deadline(task));
  }

  int[] tasksOn(int machine) {
    work += 1 + loads[machine].tasks.size() / 8;
    return loads[machine].tasks.toIntArray();
  }

  double freeUntil(int machine) {
    return freeUntil[machine];
  }

  double ready(int task, int machine) {
    work += workload.parents(task).length / 4;
    return workload.ready(task, machine, machineOf, start);
  }

  /** The task's first start in a gap from a time on; infinite unless it ends by {@code until}. */
  double gap(int task, int machine, double from, double until) {
    double time = workload.time(task, machine);
    double ready = Math.max(from, ready(task, machine));
    work++;
    if (!(ready + time <= until)) {
      return Double.POSITIVE_INFINITY;
    }
    int type = workload.problem().typeOf(machine);
    Requests requests = workload.requests();
    double at =
        loads[machine].profile.earliest(
            ready, time, requests.cpu(task, type), requests.memory(task, type), until);
    return at + time <= until ? at : Double.POSITIVE_INFINITY;
  }

  /** Likewise over the machine's whole free span. */
  double anyGap(int task, int machine, double until) {
    work += loads[machine].tasks.size() / 32;
    return gap(task, machine, freeFrom[machine], Math.min(until, freeUntil[machine]));
  }

  /** Takes all tasks off a machine. Each keeps its machine and start until it is put again. */
  int[] clear(int machine) {
    int[] tasks = tasksOn(machine);
    keptLoads.putIfAbsent(machine, loads[machine]);
    loads[machine] = empty(machine);
    lifted.addElements(lifted.size(), tasks);
    return tasks;
  }

  void lift(int task) {
    own(machineOf[task]).tasks.rem(task);
    hold(task, -1);
    lifted.add(task);
  }

  void put(int task, int machine, double at) {
    own(machine).tasks.add(task);
    machineOf[task] = machine;
    start[task] = at;
    hold(task, 1);
    work++;
  }

  private Load own(int machine) {
    if (!keptLoads.containsKey(machine)) {
      keptLoads.put(machine, loads[machine]);
      loads[machine] = new Load(loads[machine].tasks.clone(), loads[machine].profile.copy());
      work += loads[machine].tasks.size() / 32;
    }
    return loads[machine];
  }

  private void hold(int task, int sign) {
    int type = workload.problem().typeOf(machineOf[task]);
    Requests requests = workload.requests();
    loads[machineOf[task]].profile.hold(
        start[task],
        end(task),
        sign * requests.cpu(task, type),
        sign * requests.memory(task, type));
  }

  /** Ends a trial in which every lifted task was put again, once. It stays if fewer are late. */
  boolean keepIfBetter() {
    int moreLate = 0;
    double rise = 0;
    boolean inOrder = true;
    for (int i = 0; i < lifted.size() && inOrder; i++) {
      int task = lifted.getInt(i);
      double endBefore = keptStart[task] + workload.time(task, keptMachine[task]);
      moreLate +=
          (isLate(task) ? 1 : 0)
              - (Deadlines.isLate(endBefore, workload.problem().deadline(task)) ? 1 : 0);
      rise += goal.objective() == Goal.Objective.MEAN_WAIT ? start[task] - keptStart[task] : 0;
      inOrder = !isEarly(task);
      for (int child : workload.children(task)) {
        inOrder &= !isEarly(child);
      }
    }
    if (moreLate < 0 && goal.objective() == Goal.Objective.COST) {
      for (int machine : keptLoads.keySet()) {
        rise +=
            cost(machine, loads[machine], start) - cost(machine, keptLoads.get(machine), keptStart);
      }
    }
    if (!inOrder || moreLate >= 0 || rise > credit) {
      return giveUp();
    }
    credit -= rise;
    return endTrial(machineOf, start, keptMachine, keptStart, true);
  }

  private boolean isEarly(int task) {
    return start[task] < ready(task, machineOf[task]);
  }

  private double cost(int machine, Load load, double[] starts) {
    int[] tasks = load.tasks.toIntArray();
    work += tasks.length;
    IntArrays.quickSort(tasks, (a, b) -> Double.compare(starts[a], starts[b]));
    double from = tasks.length == 0 ? 0 : starts[tasks[0]];
    double until = from;
    double idle = 0;
    for (int task : tasks) {
      idle += Math.max(0, starts[task] - until);
      until = Math.max(until, starts[task] + workload.time(task, machine));
    }
    double period = goal.billingPeriod();
    return workload.problem().price(machine)
        * (period == 0 ? until - from - idle : Bill.paidFor(until - from, period));
  }

  /** Takes the trial back, and returns false. */
  boolean giveUp() {
    keptLoads.forEach((machine, load) -> loads[machine] = load);
    return endTrial(keptMachine, keptStart, machineOf, start, false);
  }

  private boolean endTrial(
      int[] machines, double[] starts, int[] toMachines, double[] toStarts, boolean result) {
    for (int i = 0; i < lifted.size(); i++) {
      int task = lifted.getInt(i);
      toMachines[task] = machines[task];
      toStarts[task] = starts[task];
    }
    work += 4 + lifted.size() / 2;
    lifted.clear();
    keptLoads.clear();
    return result;
  }

  /** About one for each task that was placed. */
  long work() {
    return work;
  }

  Timeline timeline() {
    return new Timeline(machineOf, start);
  }
}
