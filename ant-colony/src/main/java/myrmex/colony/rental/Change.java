package myrmex.colony.rental;

import java.util.Arrays;
import java.util.SplittableRandom;
import myrmex.colony.Workload;

/** A random change to an order of tasks and their VMs, for the {@link Planner} to work out. */
final class Change {
  private final Terms terms;
  private final Workload workload;
  private final Trails trails;
  private final SplittableRandom random;
  private final boolean[] isRented;

  /** How many VMs of each type the changed plan may have. */
  private final int[] quota;

  int[] order;
  final int[] wanted;
  Rule rule;

  Change(Market market, Trails trails, SplittableRandom random, int[] order, int[] machineOf) {
    this.trails = trails;
    this.random = random;
    this.order = order;
    terms = market.terms();
    workload = terms.workload();
    wanted = machineOf.clone();
    isRented = new boolean[workload.machines()];
    quota = new int[terms.types()];
    for (int machine : machineOf) {
      quota[typeOf(machine)] += isRented[machine] ? 0 : 1;
      isRented[machine] = true;
    }
    rule = Rule.earliest(quota);
  }

  /** Moves or swaps a few tasks. */
  void ofTasks() {
    int task = anyTask();
    int other = random.nextBoolean() ? anyTask() : relativeOf(task);
    switch (random.nextInt(8)) {
      case 0, 1 -> put(task, wanted[other]);
      case 2 -> put(task, machineOfType(trails.drawType(task, random), random.nextInt(3) == 0));
      case 3, 4 -> {
        int machine = wanted[task];
        put(task, wanted[other]);
        put(other, machine);
      }
      case 5 -> reorder(task);
      case 6 -> {
        put(task, wanted[other]);
        reorder(task);
      }
      default -> {
        int first = random.nextInt(order.length);
        int last = Math.min(order.length, first + 2 + random.nextInt(12));
        Arrays.stream(order, first, last).forEach(freed -> wanted[freed] = Planner.FREE);
        drawRule();
      }
    }
  }

  /** Gives up VMs, rents others, or both. Their tasks, or all, then choose anew. */
  void ofRental(int[] byRank) {
    int task = anyTask();
    int machine = wanted[task];
    int type = trails.drawType(task, random);
    int kind = random.nextInt(8);
    if (kind < 2) {
      int other = kind == 0 ? machineOfType(type, true) : wanted[anyTask()];
      for (int own = 0; own < wanted.length; own++) {
        if (wanted[own] == machine) {
          put(own, other);
        }
      }
      return;
    }
    for (int closed = random.nextInt(1 + (1 << random.nextInt(3))); closed > 0; closed--) {
      close(random.nextBoolean() ? machine : anyRented());
    }
    quota[type] += random.nextInt(1 + (1 << random.nextInt(3)));
    if (kind < 5) {
      Arrays.fill(wanted, Planner.FREE);
      order = random.nextBoolean() ? byRank : order;
    } else if (kind == 5) {
      int first = random.nextInt(order.length);
      Arrays.stream(order, first, order.length).forEach(freed -> wanted[freed] = Planner.FREE);
    } else {
      free(machine);
    }
    drawRule();
  }

  private void drawRule() {
    if (random.nextInt(3) > 0) {
      double horizon = terms.deadline() * (1 - 0.3 * random.nextDouble() * random.nextDouble());
      double most = terms.criticalPath() > 0 ? horizon / terms.criticalPath() : 1;
      rule = rule.by(horizon, 1 + (most - 1) * Math.sqrt(random.nextDouble()), random.nextDouble());
    }
  }

  private void close(int machine) {
    if (isRented[machine]) {
      isRented[machine] = false;
      quota[typeOf(machine)]--;
      free(machine);
    }
  }

  private void free(int machine) {
    Arrays.setAll(wanted, task -> wanted[task] == machine ? Planner.FREE : wanted[task]);
  }

  private void put(int task, int machine) {
    if (Double.isFinite(workload.time(task, machine))) {
      wanted[task] = machine;
    }
  }

  /** To any place after its parents and before its children. */
  private void reorder(int task) {
    int[] placeOf = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      placeOf[order[place]] = place;
    }
    int first = 0;
    int last = order.length - 1;
    for (int parent : workload.parents(task)) {
      first = Math.max(first, placeOf[parent] + 1);
    }
    for (int child : workload.children(task)) {
      last = Math.min(last, placeOf[child] - 1);
    }
    int from = placeOf[task];
    int to = random.nextInt(first, last + 1);
    order = order.clone();
    if (to < from) {
      System.arraycopy(order, to, order, to + 1, from - to);
    } else {
      System.arraycopy(order, from + 1, order, from, to - from);
    }
    order[to] = task;
  }

  /** One that is rented or one that is not, where the type has both. */
  private int machineOfType(int type, boolean fresh) {
    int[] machines = terms.machinesOf()[type];
    if (machines.length == 0) {
      return wanted[anyTask()];
    }
    int skipped = fresh || quota[type] == 0 ? 0 : random.nextInt(quota[type]);
    for (int machine : machines) {
      if (isRented[machine] != fresh && skipped-- == 0) {
        return machine;
      }
    }
    return machines[random.nextInt(machines.length)];
  }

  /** Each as likely as the next, however few tasks it has. */
  private int anyRented() {
    int machine = random.nextInt(isRented.length);
    int skipped = random.nextInt(Math.max(1, Arrays.stream(quota).sum()));
    for (int other = 0; other < isRented.length; other++) {
      if (isRented[other] && skipped-- == 0) {
        return other;
      }
    }
    return machine;
  }

  private int relativeOf(int task) {
    int[] relatives = random.nextBoolean() ? workload.parents(task) : workload.children(task);
    return relatives.length == 0 ? anyTask() : relatives[random.nextInt(relatives.length)];
  }

  private int anyTask() {
    return random.nextInt(wanted.length);
  }

  private int typeOf(int machine) {
    return terms.problem().typeOf(machine);
  }
}
