package myrmex.colony.rental;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import myrmex.colony.Indices;
import myrmex.colony.Requests;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.timeline.Profile;

/** List scheduling that knows the bill. One thread uses it for plan after plan. */
final class Planner {
  /** In place of the VM of a task that is to choose one. */
  static final int FREE = -1;

  /** About how many pairs of a task and a VM one plan may try. */
  private static final int MOST_PAIRS = 3_000_000;

  /** A task looks for a gap among so many of a VM's last steps. */
  private static final int MOST_STEPS_BACK = 256;

  private final Terms terms;
  private final Workload workload;
  private final Requests requests;
  private final AreaPrices prices;
  private final int mostTried;
  private final int stepsBack;
  private final Profile[] profiles;
  private final double[] from;
  private final double[] until;
  private final boolean[] isRented;
  private final IntArrayList rented = new IntArrayList();
  private final int[] rentedOfType;
  private final int[] firstUnrented;
  private final int[] machineOf;
  private final double[] start;
  private int cursor;
  private int lastChosen;
  private long steps;

  private int chosen;
  private double chosenDelay;
  private double chosenCost;
  private double chosenEnd;

  Planner(Terms terms, AreaPrices prices) {
    this.terms = terms;
    this.prices = prices;
    workload = terms.workload();
    requests = workload.requests();
    mostTried = Math.max(8, MOST_PAIRS / terms.tasks());
    stepsBack = Math.max(8, Math.min(MOST_STEPS_BACK, MOST_PAIRS / 4 / terms.tasks()));
    profiles = new Profile[workload.machines()];
    from = new double[profiles.length];
    until = new double[profiles.length];
    isRented = new boolean[profiles.length];
    rentedOfType = new int[terms.types()];
    firstUnrented = new int[terms.types()];
    machineOf = new int[terms.tasks()];
    start = new double[terms.tasks()];
  }

  /** How many pairs of a task and a VM it has tried. */
  long steps() {
    return steps;
  }

  /** Lets every task choose. */
  Plan forward(int[] order, Rule rule) {
    int[] free = new int[order.length];
    Arrays.fill(free, FREE);
    return forward(order, free, rule);
  }

  /** Starts each task, in an order with parents first, as early as its VM allows. */
  Plan forward(int[] order, int[] wanted, Rule rule) {
    rented.forEach(machine -> isRented[machine] = false);
    rented.clear();
    Arrays.fill(rentedOfType, 0);
    Arrays.fill(firstUnrented, 0);
    cursor = 0;
    lastChosen = 0;
    for (int machine : wanted) {
      if (machine != FREE) {
        rent(machine);
      }
    }
    for (int task : order) {
      int machine = wanted[task] == FREE ? choose(task, rule) : wanted[task];
      rent(machine);
      machineOf[task] = machine;
      start[task] = earliest(task, machine, Double.POSITIVE_INFINITY);
      hold(task, 1);
      from[machine] = Math.min(from[machine], start[task]);
      until[machine] = Math.max(until[machine], end(task));
    }
    return plan();
  }

  /**
   * Moves the tasks of the last plan as late as they can go, last first, so that VMs start later.
   *
   * @param keepsStops whether each VM stops when it did, and not as late as the deadline
   */
  Plan backward(boolean keepsStops) {
    int[] byEnd = Indices.sortedBy(start.length, this::end);
    double[] due = new double[start.length];
    for (int task = 0; task < due.length; task++) {
      due[task] = keepsStops ? until[machineOf[task]] : terms.deadline();
    }
    for (int i = byEnd.length - 1; i >= 0; i--) {
      int task = byEnd[i];
      int machine = machineOf[task];
      int type = terms.problem().typeOf(machine);
      // A child of no length may sort before its parent, and has then not yet set its limit.
      for (int child : workload.children(task)) {
        due[task] = end(child) == end(task) ? end(task) : due[task];
      }
      if (due[task] > end(task)) {
        hold(task, -1);
        start[task] =
            profiles[machine].latest(
                start[task],
                due[task],
                workload.time(task, machine),
                requests.cpu(task, type),
                requests.memory(task, type));
        hold(task, 1);
      }
      int[] parents = workload.parents(task);
      for (int place = 0; place < parents.length; place++) {
        int parent = parents[place];
        double transfer = workload.transfer(workload.data(task, place), machineOf[parent], machine);
        due[parent] = Math.min(due[parent], Profile.startFor(start[task], transfer));
      }
    }
    steps += byEnd.length;
    rented.forEach(this::forgetSpan);
    for (int task = 0; task < start.length; task++) {
      from[machineOf[task]] = Math.min(from[machineOf[task]], start[task]);
      until[machineOf[task]] = Math.max(until[machineOf[task]], end(task));
    }
    return plan();
  }

  private Plan plan() {
    double makespan = 0;
    double cost = 0;
    for (int i = 0; i < rented.size(); i++) {
      int machine = rented.getInt(i);
      if (until[machine] >= from[machine]) {
        makespan = Math.max(makespan, until[machine]);
        double span =
            terms.period() > 0
                ? until[machine] - from[machine]
                : profiles[machine].busy(from[machine], until[machine]);
        cost += terms.rent(terms.problem().typeOf(machine), span);
      }
    }
    return new Plan(new Timeline(machineOf, start), makespan, cost);
  }

  private int choose(int task, Rule rule) {
    chosen = FREE;
    chosenDelay = Double.POSITIVE_INFINITY;
    double target = rule.horizon() - rule.stretch() * terms.tail()[task];
    int tried = Math.min(rented.size(), mostTried);
    for (int i = 0; i < tried; i++) {
      cursor = cursor + 1 < rented.size() ? cursor + 1 : 0;
      consider(task, rented.getInt(cursor), target, rule);
    }
    if (tried < rented.size() && isRented[lastChosen]) {
      consider(task, lastChosen, target, rule);
    }
    for (int type = 0; type < rentedOfType.length; type++) {
      if (rentedOfType[type] < Math.min(rule.quota()[type], terms.quota(type))) {
        consider(task, unrented(type), target, rule);
      }
    }
    for (int type = 0; type < rentedOfType.length && chosen == FREE; type++) {
      int[] machines = terms.machinesOf()[type];
      if (machines.length > 0) {
        consider(task, machines[task % machines.length], target, rule);
      }
    }
    lastChosen = chosen;
    return chosen;
  }

  private int unrented(int type) {
    while (isRented[terms.machinesOf()[type][firstUnrented[type]]]) {
      firstUnrented[type]++;
    }
    return terms.machinesOf()[type][firstUnrented[type]];
  }

  private void consider(int task, int machine, double target, Rule rule) {
    double time = workload.time(task, machine);
    if (Double.isInfinite(time)) {
      return;
    }
    double at = earliest(task, machine, chosenDelay - time);
    double delay = Math.max(target, at + time);
    if (delay > chosenDelay) {
      return;
    }
    int type = terms.problem().typeOf(machine);
    double cost =
        rule.myopia() * added(machine, type, at, at + time)
            + (1 - rule.myopia()) * prices.charge(terms, task, type);
    if (delay < chosenDelay || cost < chosenCost || (cost == chosenCost && at + time < chosenEnd)) {
      chosen = machine;
      chosenDelay = delay;
      chosenCost = cost;
      chosenEnd = at + time;
    }
  }

  /** What the bill rises by if the VM works in this span too. */
  private double added(int machine, int type, double begin, double end) {
    if (!isRented[machine] || until[machine] < from[machine]) {
      return terms.rent(type, end - begin);
    }
    if (terms.period() == 0) {
      return terms.rent(type, end - begin - profiles[machine].busy(begin, end));
    }
    return terms.rent(type, Math.max(until[machine], end) - Math.min(from[machine], begin))
        - terms.rent(type, until[machine] - from[machine]);
  }

  private double earliest(int task, int machine, double latest) {
    steps++;
    double ready = workload.ready(task, machine, machineOf, start);
    if (!isRented[machine]) {
      return ready;
    }
    int type = terms.problem().typeOf(machine);
    return profiles[machine].earliest(
        Math.max(ready, profiles[machine].stepsBack(stepsBack)),
        workload.time(task, machine),
        requests.cpu(task, type),
        requests.memory(task, type),
        latest + Math.ulp(chosenDelay));
  }

  private void rent(int machine) {
    if (!isRented[machine]) {
      int type = terms.problem().typeOf(machine);
      if (profiles[machine] == null) {
        profiles[machine] = new Profile(requests.cpuOfType(type), requests.memoryOfType(type));
      }
      profiles[machine].clear();
      forgetSpan(machine);
      isRented[machine] = true;
      rented.add(machine);
      rentedOfType[type]++;
    }
  }

  private void forgetSpan(int machine) {
    from[machine] = Double.POSITIVE_INFINITY;
    until[machine] = Double.NEGATIVE_INFINITY;
  }

  private double end(int task) {
    return start[task] + workload.time(task, machineOf[task]);
  }

  private void hold(int task, int sign) {
    int type = terms.problem().typeOf(machineOf[task]);
    profiles[machineOf[task]].hold(
        start[task],
        end(task),
        sign * requests.cpu(task, type),
        sign * requests.memory(task, type));
  }
}
