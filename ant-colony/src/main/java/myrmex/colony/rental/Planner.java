package myrmex.colony.rental;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import myrmex.colony.Indices;
import myrmex.colony.Requests;
import myrmex.colony.Timeline;
import myrmex.colony.Workload;
import myrmex.colony.timeline.Profile;
import org.jspecify.annotations.Nullable;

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
  private final Rental rental;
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
    rental = new Rental(terms);
    machineOf = new int[terms.tasks()];
    start = new double[terms.tasks()];
  }

  /** How many pairs of a task and a VM it has tried. */
  long steps() {
    return steps;
  }

  /** The VMs of the last plan. */
  Rental rental() {
    return rental;
  }

  /** Lets every task choose. */
  Plan forward(int[] order, Rule rule) {
    int[] free = new int[order.length];
    Arrays.fill(free, FREE);
    return Objects.requireNonNull(forward(order, free, rule, () -> false));
  }

  /**
   * Starts each task, in an order with parents first, as early as its VM allows. Returns null if it
   * is told to stop.
   */
  @Nullable Plan forward(int[] order, int[] wanted, Rule rule, BooleanSupplier stop) {
    rental.clear();
    cursor = 0;
    lastChosen = 0;
    for (int machine : wanted) {
      if (machine != FREE) {
        rental.rent(machine);
      }
    }
    for (int place = 0; place < order.length; place++) {
      if (place % 1024 == 1023 && stop.getAsBoolean()) {
        return null;
      }
      int task = order[place];
      int machine = wanted[task] == FREE ? choose(task, rule) : wanted[task];
      rental.rent(machine);
      machineOf[task] = machine;
      start[task] = earliest(task, machine, Double.POSITIVE_INFINITY);
      hold(task, 1);
      rental.keep(machine, start[task], end(task));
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
      due[task] = keepsStops ? rental.until(machineOf[task]) : terms.deadline();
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
            rental
                .profile(machine)
                .latest(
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
    rental.machines().forEach(rental::forgetSpan);
    for (int task = 0; task < start.length; task++) {
      rental.keep(machineOf[task], start[task], end(task));
    }
    return plan();
  }

  private Plan plan() {
    return new Plan(new Timeline(machineOf, start), rental.makespan(), rental.cost());
  }

  private int choose(int task, Rule rule) {
    chosen = FREE;
    chosenDelay = Double.POSITIVE_INFINITY;
    double target = rule.horizon() - rule.stretch() * terms.tail()[task];
    IntArrayList rented = rental.machines();
    int tried = Math.min(rented.size(), mostTried);
    for (int i = 0; i < tried; i++) {
      cursor = cursor + 1 < rented.size() ? cursor + 1 : 0;
      consider(task, rented.getInt(cursor), target, rule);
    }
    if (tried < rented.size() && rental.isRented(lastChosen)) {
      consider(task, lastChosen, target, rule);
    }
    for (int type = 0; type < terms.types(); type++) {
      if (rental.countOf(type) < Math.min(rule.quota()[type], terms.quota(type))) {
        consider(task, rental.unrented(type), target, rule);
      }
    }
    for (int type = 0; type < terms.types() && chosen == FREE; type++) {
      int[] machines = terms.machinesOf()[type];
      if (machines.length > 0) {
        consider(task, machines[task % machines.length], target, rule);
      }
    }
    lastChosen = chosen;
    return chosen;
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
        rule.myopia() * rental.added(machine, at, at + time)
            + (1 - rule.myopia()) * prices.charge(terms, task, type);
    if (delay < chosenDelay || cost < chosenCost || (cost == chosenCost && at + time < chosenEnd)) {
      chosen = machine;
      chosenDelay = delay;
      chosenCost = cost;
      chosenEnd = at + time;
    }
  }

  private double earliest(int task, int machine, double latest) {
    steps++;
    double ready = workload.ready(task, machine, machineOf, start);
    if (!rental.isRented(machine)) {
      return ready;
    }
    int type = terms.problem().typeOf(machine);
    return rental
        .profile(machine)
        .earliest(
            Math.max(ready, rental.profile(machine).stepsBack(stepsBack)),
            workload.time(task, machine),
            requests.cpu(task, type),
            requests.memory(task, type),
            latest + Math.ulp(chosenDelay));
  }

  private double end(int task) {
    return start[task] + workload.time(task, machineOf[task]);
  }

  private void hold(int task, int sign) {
    int type = terms.problem().typeOf(machineOf[task]);
    rental
        .profile(machineOf[task])
        .hold(
            start[task],
            end(task),
            sign * requests.cpu(task, type),
            sign * requests.memory(task, type));
  }
}
