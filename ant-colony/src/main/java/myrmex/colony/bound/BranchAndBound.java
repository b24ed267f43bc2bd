package myrmex.colony.bound;

import java.util.Arrays;
import myrmex.colony.bound.Lagrangian.Outcome;

/**
 * The bound and the exact search for unrelated machines. Task prices raise the bound as far as they
 * can. Then a depth-first search, which those prices prune, rules out higher and higher trials.
 */
final class BranchAndBound {
  /** Pairs of a task and a machine. Each takes 20 bytes, and each move of the prices visits it. */
  static final long MOST_PAIRS = 1 << 19;

  /** With more tasks than this to a machine, the linear programme leaves too little to gain. */
  private static final int MOST_TASKS_PER_MACHINE = 128;

  /** The search may go this deep, and keeps all prices at each level. */
  private static final int MOST_TASKS = 4096;

  /** How often prices move for a trial at the root, and at a node below it. */
  private static final int ROOT_MOVES = 60;

  private static final int NODE_MOVES = 20;

  /** The root is left once its next step is under this share of the bracket. */
  private static final int FINEST_STEP = 16;

  private final Node node;
  private final Lagrangian dual;
  private final Bracket bracket;
  private long nodes;

  /** {@code machinePrices} are the linear programme's, for each type. */
  BranchAndBound(Instance instance, double[] machinePrices, Bracket bracket) {
    this.node = new Node(instance);
    this.dual = new Lagrangian(instance, machinePrices, node, bracket);
    this.bracket = bracket;
  }

  static boolean suits(long tasks, long machines) {
    return tasks <= Math.min(MOST_TASKS, MOST_TASKS_PER_MACHINE * machines)
        && tasks * machines <= MOST_PAIRS;
  }

  void run() {
    raiseByCounting();
    raiseByPrices();
    double[] prices = dual.state();
    long step = width() / 4;
    for (long nodesBefore = 0; bracket.spend(0); ) {
      node.restart(step >= width() / 2 ? bracket.upper() - 1 : bracket.lower() + step);
      dual.moveTo(prices);
      nodes = 0;
      if (search() == Outcome.EXCLUDED) {
        bracket.excludeBySearch(Math.min(node.trial(), bracket.upper() - 1));
      }
      // Trees grow fast with the trial, and each should be a few times the last.
      step =
          nodes > 4 * nodesBefore + 100 ? step / 2 : nodes < 2 * nodesBefore ? 2 * step + 1 : step;
      nodesBefore = nodes;
    }
  }

  private long width() {
    return bracket.upper() - bracket.lower();
  }

  /** At equal prices, the question is how many tasks the machines can hold. */
  private void raiseByCounting() {
    double[] prices = dual.state();
    double[] equal = new double[prices.length];
    Arrays.fill(equal, Lagrangian.MEAN_PRICE);
    dual.moveTo(equal);
    long before = bracket.lower();
    long open = bracket.upper();
    for (long trial = before;
        trial < open && bracket.spend(0);
        trial = (bracket.lower() + open) / 2) {
      node.restart(trial);
      if (dual.ascend(0) == Outcome.EXCLUDED) {
        bracket.excludeByPrices(node.trial(), dual.prices());
      } else {
        open = trial;
      }
    }
    if (bracket.lower() == before) {
      dual.moveTo(prices);
    }
  }

  /** The step grows while trials are excluded, and shrinks when one is not. */
  private void raiseByPrices() {
    long step = Math.min(width() / 4, bracket.lower() >> 11);
    boolean grows = true;
    while (bracket.spend(0)) {
      step = Math.min(step, width() / 2);
      node.restart(bracket.lower() + step);
      Outcome outcome = dual.ascend(ROOT_MOVES);
      if (outcome == Outcome.EXCLUDED) {
        bracket.excludeByPrices(node.trial(), dual.prices());
        step = grows ? 2 * step + 1 : step;
      } else if (step <= width() / FINEST_STEP) {
        return;
      } else {
        step /= 3;
        grows = false;
      }
    }
  }

  /** Never {@link Outcome#OPEN}. Schedules that it meets lower the trial. */
  private Outcome search() {
    while (true) {
      nodes++;
      Outcome outcome = dual.ascend(NODE_MOVES);
      if (outcome != Outcome.OPEN) {
        return outcome;
      }
      if (!dual.fix()) {
        return Outcome.EXCLUDED;
      }
      int pair = branchingPair();
      if (pair < 0) {
        bracket.offer(node.machineOf);
        return Outcome.EXCLUDED;
      }
      int task = pair / node.machines();
      int machine = pair % node.machines();
      int mark = node.mark();
      double[] prices = dual.state();
      if (node.assign(task, machine) && search() == Outcome.STOPPED) {
        return Outcome.STOPPED;
      }
      node.undoTo(mark);
      dual.moveTo(prices);
      if (!node.forbid(task, machine)) {
        return Outcome.EXCLUDED;
      }
    }
  }

  /** A valuable task that the fractional schedule splits, with its likelier machine; -1 if none. */
  private int branchingPair() {
    int pair = -1;
    double highest = -1;
    for (int machine = 0; machine < node.machines(); machine++) {
      for (int at = 0; at < node.open[machine]; at++) {
        int task = node.task[machine][at];
        double share = Math.min(1, dual.share(task, machine));
        double score = share * (share * (1 - share) + 1e-3) * dual.prices()[task];
        if (score > highest) {
          highest = score;
          pair = task * node.machines() + machine;
        }
      }
    }
    return pair;
  }
}
