package myrmex.colony.makespan;

import it.unimi.dsi.fastutil.ints.Int2DoubleLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.lp.TaskCosts;

/**
 * The candidate list of each task: the few machines that are worth trying. Good schedules use only
 * pairs of small reduced cost, but one cut-off for all would leave some machines without
 * candidates, so each machine has shortlists of its own. Where machines tie, as in a fleet, a task
 * gets a sample of them: memory stays linear in the tasks.
 */
final class CandidateLists {
  /** How often a pair is proposed, apart from its pheromone: a shortlisted one, and any other. */
  static final float LIKELY = 1;

  static final float UNLIKELY = 0.05f;

  /**
   * The lengths of a machine's shortlists: tasks that it could take cheaply, and give up cheaply.
   */
  private static final int TAKEN = 24;

  private static final int TAKEN_FOR_THEIR_SIZE = 8;
  private static final int GIVEN_UP = 8;

  /** The first two are longer for an auction, where a useless pair costs little time. */
  private static final int BID_FOR = 64;

  private static final int BID_FOR_THEIR_SIZE = 80;

  /** A task gets its share of this many tied machines, within the next two limits. */
  private static final int PAIR_ALLOWANCE = 1 << 20;

  private static final int FEWEST_TIED = 4;
  private static final int MOST_TIED = 32;

  private final Problem problem;
  private final double[] prices;
  private final double bound;
  private final TaskCosts costs;
  private final SplittableRandom random;
  private final int tiedPerTask;
  private final Shortlists cheapToTake;
  private final Shortlists cheapToTakeForItsSize;
  private final Shortlists cheapToGiveUp;
  private final Int2DoubleLinkedOpenHashMap chosen = new Int2DoubleLinkedOpenHashMap();
  private final IntArrayList tiedTypes = new IntArrayList();

  CandidateLists(
      Problem problem,
      double[] prices,
      double bound,
      double cap,
      LocalSearch localSearch,
      long seed) {
    this.problem = problem;
    this.prices = prices;
    this.bound = bound;
    this.costs = new TaskCosts(problem, prices, cap);
    this.random = new SplittableRandom(seed);
    this.tiedPerTask = Math.max(FEWEST_TIED, Math.min(MOST_TIED, PAIR_ALLOWANCE / problem.tasks()));
    this.cheapToTake =
        new Shortlists(problem, localSearch == LocalSearch.AUCTION ? BID_FOR : TAKEN);
    this.cheapToTakeForItsSize =
        new Shortlists(
            problem,
            localSearch == LocalSearch.AUCTION ? BID_FOR_THEIR_SIZE : TAKEN_FOR_THEIR_SIZE);
    this.cheapToGiveUp = new Shortlists(problem, GIVEN_UP);
    for (int task = 0; task < problem.tasks(); task++) {
      offer(task);
    }
  }

  private void offer(int task) {
    costs.load(task);
    for (int type = 0; type < prices.length; type++) {
      if (isOutside(type)) {
        cheapToTake.offer(type, costs.reducedCost(type));
        cheapToTakeForItsSize.offer(type, costs.reducedCost(type) / costs.leastCost());
      }
    }
    int second = secondCheapest();
    if (second >= 0) {
      cheapToGiveUp.offer(costs.cheapestType(), costs.reducedCost(second));
    }
  }

  private boolean isOutside(int type) {
    return !costs.isTied(type) && Double.isFinite(costs.reducedCost(type));
  }

  private int secondCheapest() {
    int second = -1;
    for (int type = 0; type < prices.length; type++) {
      if (isOutside(type) && (second < 0 || costs.reducedCost(type) < costs.reducedCost(second))) {
        second = type;
      }
    }
    return second;
  }

  /** The task's machines, each with how likely it is to be of use. Valid until the next call. */
  Int2DoubleMap of(int task, List<Schedule> alwaysIncluded) {
    costs.load(task);
    chosen.clear();
    chooseTied();
    int second = secondCheapest();
    int spare = 4 * tiedPerTask;
    for (int type = 0; type < prices.length; type++) {
      if (isOutside(type) && isShortlisted(type, second) && spare-- > 0) {
        chooseFrom(type, 2, LIKELY);
      }
    }
    if (second >= 0 && chosen.size() < tiedPerTask) {
      chooseFrom(second, 1, UNLIKELY);
    }
    if (costs.time(costs.cheapestType()) > bound / 2) {
      chooseFrom(problem.fastestType(task), tiedPerTask, LIKELY);
    }
    for (Schedule schedule : alwaysIncluded) {
      chosen.putIfAbsent(schedule.machineOf(task), 0);
    }
    return chosen;
  }

  /** The reduced cost of a machine for the task last passed to {@link #of}. */
  double reducedCost(int machine) {
    return costs.reducedCost(problem.typeOf(machine));
  }

  private boolean isShortlisted(int type, int second) {
    double reducedCost = costs.reducedCost(type);
    return cheapToTake.admits(type, reducedCost)
        || cheapToTakeForItsSize.admits(type, reducedCost / costs.leastCost())
        || (type == second && cheapToGiveUp.admits(costs.cheapestType(), reducedCost));
  }

  /** All tied machines if they are few, and otherwise a sample in proportion to their worth. */
  private void chooseTied() {
    tiedTypes.clear();
    int machines = 0;
    double worth = 0;
    for (int type = 0; type < prices.length; type++) {
      if (costs.isTied(type)) {
        tiedTypes.add(type);
        machines += problem.machinesOf(type).length;
        worth += worthOf(type) * problem.machinesOf(type).length;
      }
    }
    double share = random.nextDouble();
    for (int i = 0; i < tiedTypes.size(); i++) {
      int type = tiedTypes.getInt(i);
      int count = problem.machinesOf(type).length;
      share += tiedPerTask * (worthOf(type) * count / worth);
      chooseFrom(type, machines <= tiedPerTask ? count : (int) share, LIKELY);
      share -= (int) share;
    }
  }

  /** Never 0, so that free machines are sampled too. */
  private double worthOf(int type) {
    return Math.max(1, prices[type]);
  }

  private void chooseFrom(int type, int count, float likelihood) {
    int[] machines = problem.machinesOf(type);
    int wanted = Math.min(count, machines.length);
    for (int i = 0; i < wanted; i++) {
      // A stratified sample, so that no machine is drawn twice.
      int from = (int) ((long) i * machines.length / wanted);
      int to = (int) ((i + 1L) * machines.length / wanted);
      chosen.putIfAbsent(machines[random.nextInt(from, to)], likelihood);
    }
  }
}
