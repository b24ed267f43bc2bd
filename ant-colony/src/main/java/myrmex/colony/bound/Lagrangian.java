package myrmex.colony.bound;

import java.util.Arrays;

/**
 * The configuration bound at a {@link Node}. Each free task has a price, and each machine collects
 * the most valuable set that fits it. If together they collect less than all prices, no schedule is
 * left in the node. Prices follow a subgradient with momentum: a task's price rises while too few
 * machines want it, and falls while too many do.
 */
final class Lagrangian {
  enum Outcome {
    /** The prices prove that the node holds no schedule. */
    EXCLUDED,
    OPEN,
    /** The budget is spent. */
    STOPPED
  }

  /** The mean price of a task. */
  static final double MEAN_PRICE = 1 << 26;

  private static final long HIGHEST_PRICE = 1L << 40;

  /** A task's first price lies half way to its second machine, up to this share of a machine. */
  private static final double MOST_LEAD = 0.005;

  /**
   * The first step is this many times the surplus for each task, counting at least a small share of
   * all prices as surplus, but no more than a share of the mean price.
   */
  private static final double FIRST_STEP = 5;

  private static final double LEAST_SURPLUS = 1e-3;
  private static final double LONGEST_STEP = 0.2;

  /** The last step of an ascent, as a share of the first. */
  private static final double LAST_STEP = 0.12;

  /** The weight of the newest shortages in the direction. */
  private static final double NEWEST = 0.4;

  /** With up to so many tasks left over, the machines' sets are made into a schedule. */
  private static final int FEW_LEFT = 4;

  private final Node node;
  private final Bracket bracket;
  private final MachineKnapsack[] sets;

  /** The prices, and the whole numbers that the machines see. */
  private final double[] exact;

  private final long[] price;
  private final int[] free;
  private int freeCount;

  /** For each task, 1 less the number of machines that want it; and the running mean of that. */
  private final int[] shortage;

  private final double[] direction;

  /** By machine and task, how often of late the set held it, out of {@link #whole}. */
  private final float[][] share;

  private double whole;
  private long surplus;
  private long total;
  private int uncovered;

  /** {@code machinePrices} are the linear programme's, for each type. */
  Lagrangian(Instance instance, double[] machinePrices, Node node, Bracket bracket) {
    this.node = node;
    this.bracket = bracket;
    int tasks = node.tasks();
    this.exact = new double[tasks];
    this.price = new long[tasks];
    this.free = new int[tasks];
    this.shortage = new int[tasks];
    this.direction = new double[tasks];
    this.share = new float[node.machines()][tasks];
    int[] typeOf = instance.typeOfEachMachine();
    double work = 0;
    double[] second = new double[tasks];
    for (int task = 0; task < tasks; task++) {
      exact[task] = second[task] = Double.MAX_VALUE;
      for (int type : typeOf) {
        long time = instance.time()[type][task];
        double cost = time <= bracket.upper() ? machinePrices[type] * time : Double.MAX_VALUE;
        second[task] = Math.min(second[task], Math.max(exact[task], cost));
        exact[task] = Math.min(exact[task], cost);
      }
      work += exact[task];
    }
    double scale = work > 0 ? MEAN_PRICE * tasks / work : 0;
    for (int task = 0; task < tasks; task++) {
      double lead = Math.min((second[task] - exact[task]) / 2, MOST_LEAD * work / typeOf.length);
      exact[task] = 1 + scale * (exact[task] + lead);
    }
    Knapsack knapsack = new Knapsack();
    this.sets = new MachineKnapsack[typeOf.length];
    Arrays.setAll(
        sets, j -> new MachineKnapsack(node, j, knapsack, scale * machinePrices[typeOf[j]]));
  }

  /** The prices, for a later {@link #moveTo}. */
  double[] state() {
    return exact.clone();
  }

  void moveTo(double[] prices) {
    System.arraycopy(prices, 0, exact, 0, exact.length);
  }

  /** The prices that the machines saw last. */
  long[] prices() {
    return price;
  }

  /** The pair's value in the fractional schedule that the last ascent suggests. */
  double share(int task, int machine) {
    return share[machine][task] / whole;
  }

  /** Moves the prices up to this many times. If the node stays open, they end at their best. */
  Outcome ascend(int iterations) {
    listFreeTasks();
    Outcome outcome = evaluate();
    long least = surplus;
    double[] best = exact.clone();
    for (int i = 0; i < freeCount; i++) {
      direction[free[i]] = shortage[free[i]];
    }
    for (int machine = 0; machine < share.length; machine++) {
      for (int at = 0; at < node.open[machine]; at++) {
        share[machine][node.task[machine][at]] = 0;
      }
    }
    whole = 0;
    count(1);
    double step =
        Math.min(FIRST_STEP * (least + LEAST_SURPLUS * total), LONGEST_STEP * total)
            / Math.max(1, freeCount);
    double decay = StrictMath.pow(LAST_STEP, 1.0 / iterations);
    for (int iteration = 0; iteration < iterations && outcome == Outcome.OPEN; iteration++) {
      step *= decay;
      for (int i = 0; i < freeCount; i++) {
        int task = free[i];
        direction[task] += NEWEST * (shortage[task] - direction[task]);
        exact[task] = Math.max(1, Math.min(HIGHEST_PRICE, exact[task] + step * direction[task]));
      }
      outcome = evaluate();
      count(iteration + 2);
      if (surplus < least) {
        least = surplus;
        System.arraycopy(exact, 0, best, 0, best.length);
      }
    }
    if (outcome != Outcome.OPEN || surplus == least) {
      return outcome;
    }
    moveTo(best);
    return evaluate();
  }

  /** Also brings their prices back to the usual size, since the bound does not depend on it. */
  private void listFreeTasks() {
    freeCount = 0;
    double sum = 0;
    for (int task = 0; task < free.length; task++) {
      sum += exact[task];
      if (node.machineOf[task] == Node.FREE) {
        free[freeCount++] = task;
      }
    }
    for (int task = 0; sum < MEAN_PRICE * free.length / 4 && task < free.length; task++) {
      exact[task] = 1 + exact[task] * 2;
    }
  }

  private void count(double weight) {
    whole += weight;
    for (int machine = 0; machine < sets.length; machine++) {
      MachineKnapsack set = sets[machine];
      for (int i = 0; i < set.size; i++) {
        share[machine][set.tasks[i]] += (float) weight;
      }
    }
  }

  /** Fills every machine at the present prices. */
  private Outcome evaluate() {
    node.lowerTrialTo(bracket.upper() - 1);
    for (int machine = 0; machine < sets.length; machine++) {
      if (node.room(machine) < 0) {
        return Outcome.EXCLUDED;
      }
    }
    total = 0;
    for (int i = 0; i < freeCount; i++) {
      int task = free[i];
      price[task] = (long) exact[task];
      total += price[task];
      shortage[task] = 1;
    }
    surplus = -total;
    uncovered = freeCount;
    for (MachineKnapsack set : sets) {
      surplus += set.solve(price);
      for (int i = 0; i < set.size; i++) {
        uncovered -= shortage[set.tasks[i]]-- == 1 ? 1 : 0;
      }
      if (!bracket.spend(set.work())) {
        return Outcome.STOPPED;
      }
    }
    if (surplus < 0) {
      return Outcome.EXCLUDED;
    }
    if (uncovered <= FEW_LEFT) {
      complete();
    }
    return Outcome.OPEN;
  }

  /**
   * Makes a schedule of the machines' sets: a task that none or several want goes where it ends
   * soonest.
   */
  private void complete() {
    int[] machineOf = node.machineOf.clone();
    long[] room = new long[sets.length];
    for (int machine = 0; machine < room.length; machine++) {
      room[machine] = node.room(machine);
      for (int i = 0; i < sets[machine].size; i++) {
        int task = sets[machine].tasks[i];
        if (machineOf[task] == Node.FREE) {
          machineOf[task] = machine;
          room[machine] -= node.timeOf(task, machine);
        }
      }
    }
    long least = 0;
    for (int i = 0; i < freeCount && node.trial() - least < bracket.upper(); i++) {
      int task = free[i];
      if (machineOf[task] == Node.FREE) {
        long most = Long.MIN_VALUE;
        for (int machine = 0; machine < room.length; machine++) {
          if (room[machine] - node.timeOf(task, machine) > most) {
            most = room[machine] - node.timeOf(task, machine);
            machineOf[task] = machine;
          }
        }
        room[machineOf[task]] = most;
        least = Math.min(least, most);
      }
    }
    if (node.trial() - least < bracket.upper()) {
      bracket.offer(machineOf);
    }
  }

  /**
   * Closes the pairs, and places the tasks, whose other choice would lose more than the surplus: in
   * a schedule, the machines' losses sum to exactly that. False if no schedule is left.
   */
  boolean fix() {
    double[] leaving = new double[free.length];
    int[] keeper = new int[free.length];
    long pairs = 0;
    for (int machine = 0; machine < sets.length; machine++) {
      MachineKnapsack set = sets[machine];
      for (int i = 0; i < set.size; i++) {
        int task = set.tasks[i];
        double loss = set.lossAgainst(price[task], node.timeOf(task, machine));
        if (loss > leaving[task]) {
          leaving[task] = loss;
          keeper[task] = machine;
        }
      }
      pairs += node.open[machine];
    }
    bracket.spend(10 * pairs);
    for (int machine = 0; machine < sets.length; machine++) {
      for (int at = node.open[machine] - 1; at >= 0; at = Math.min(at, node.open[machine]) - 1) {
        int task = node.task[machine][at];
        long time = node.time[machine][at];
        double loss =
            Math.max(0, -sets[machine].lossAgainst(price[task], time))
                + (keeper[task] == machine ? 0 : leaving[task]);
        if ((loss > surplus || time > node.room(machine)) && !node.forbid(task, machine)) {
          return false;
        }
      }
    }
    return true;
  }
}
