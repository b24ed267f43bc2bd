package myrmex.colony.makespan;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.SplittableRandom;
import myrmex.gpu.makespan.Generation.Annealing;
import myrmex.gpu.makespan.Pairs;

/**
 * The moves that one generation's local search draws from, grouped by machine. A pair with a
 * pheromone near 1/2 is listed most often, since good schedules differ there.
 */
record Proposals(int[] pairs, int[] first) {
  /** How often a pair whose pheromone is at one half is listed, beyond its likelihood. */
  private static final double UNDECIDED = 4;

  /** Of a large problem, each generation takes a part that stays in the processor's cache. */
  private static final double MOST_PER_MACHINE = 256;

  private static final double MOST_IF_FEW_MACHINES = 16_384;

  static Proposals draw(
      ConstructionGraph graph, float[] pheromone, ScoredSchedule best, SplittableRandom random) {
    Pairs all = graph.pairs();
    double total = 0;
    for (int pair = 0; pair < all.count(); pair++) {
      total += weight(graph, pheromone, pair);
    }

    double share = Math.max(MOST_PER_MACHINE * all.machines(), MOST_IF_FEW_MACHINES) / total;
    IntArrayList drawn = new IntArrayList();
    for (int task = 0; task < all.tasks(); task++) {
      if (share >= 1 || random.nextDouble() < share) {
        drawFor(task, graph, pheromone, best.choice()[task], random, drawn);
      }
    }
    return byMachine(all, drawn, random);
  }

  private static double weight(ConstructionGraph graph, float[] pheromone, int pair) {
    return graph.likelihood()[pair]
        + UNDECIDED * 2 * Math.sqrt(pheromone[pair] * Math.max(0, 1 - pheromone[pair]));
  }

  /**
   * The task's pair with the most pheromone is listed only to undo moves to the others. Without
   * construction it is also listed if the task is now on another pair, {@code held}, which it could
   * otherwise never leave.
   */
  private static void drawFor(
      int task,
      ConstructionGraph graph,
      float[] pheromone,
      int held,
      SplittableRandom random,
      IntArrayList drawn) {
    int from = graph.first()[task];
    int to = graph.first()[task + 1];
    int usual = from;
    for (int pair = from; pair < to; pair++) {
      usual = pheromone[pair] > pheromone[usual] ? pair : usual;
    }
    int most = !graph.usesPheromone() && held != usual ? 1 : 0;
    for (int pair = from; pair < to; pair++) {
      if (pair != usual) {
        int copies = (int) (weight(graph, pheromone, pair) + random.nextDouble());
        add(drawn, pair, copies);
        most = Math.max(most, copies);
      }
    }
    add(drawn, usual, most);
  }

  private static void add(IntArrayList drawn, int pair, int copies) {
    for (int copy = 0; copy < copies; copy++) {
      drawn.add(pair);
    }
  }

  /**
   * Each group is shuffled, and its start repeated at its end so that any run of refills is whole.
   */
  private static Proposals byMachine(Pairs all, IntArrayList drawn, SplittableRandom random) {
    IntArrayList[] groups = new IntArrayList[all.machines()];
    Arrays.setAll(groups, machine -> new IntArrayList());
    drawn.forEach(pair -> groups[all.machine()[pair]].add(pair));
    for (int pair = all.count() - 1; pair >= 0; pair--) {
      if (groups[all.machine()[pair]].isEmpty()) {
        groups[all.machine()[pair]].add(pair);
      }
    }
    IntArrayList pairs = new IntArrayList();
    int[] first = new int[groups.length + 1];
    for (int machine = 0; machine < groups.length; machine++) {
      IntArrayList group = groups[machine];
      for (int i = 1; i < group.size(); i++) {
        group.set(i, group.set(random.nextInt(i + 1), group.getInt(i)));
      }
      for (int i = 0; !group.isEmpty() && i < group.size() + Annealing.REFILLS - 1; i++) {
        pairs.add(group.getInt(i % group.size()));
      }
      first[machine + 1] = pairs.size();
    }
    return new Proposals(pairs.toIntArray(), first);
  }
}
