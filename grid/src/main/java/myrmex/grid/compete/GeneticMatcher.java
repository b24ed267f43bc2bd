package myrmex.grid.compete;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Setting;

/**
 * A genetic algorithm that lowers the summed cost of a batch, starting from the greedy matching. A
 * chromosome is an order of the free elements, whose first places belong to the tasks.
 *
 * @param allElements how many pairs of a task and an element one unit of effort weighs
 */
record GeneticMatcher(int population, int generations, int allElements, Draws draws)
    implements Matcher {
  static final Setting POPULATION = Setting.count("genetic_population", 2, 100);
  static final Setting GENERATIONS = Setting.count("genetic_generations", 1, 100);

  private record Chromosome(IntArrayList order, double cost) {}

  @Override
  public int batch() {
    return 16;
  }

  /** For one task, the greedy choice is the best. */
  @Override
  public double effort(int tasks) {
    return tasks == 1 ? 1 : tasks * (1 + (double) population * generations / allElements);
  }

  @Override
  public int[] match(int tasks, int elements, Cost cost) {
    Chromosome best = scored(GreedyMatcher.ordering(tasks, elements, cost), tasks, cost);
    List<Chromosome> parents = List.of(best);
    for (int generation = 0; tasks > 1 && generation < generations; generation++) {
      List<Chromosome> children = new ArrayList<>(List.of(best));
      while (children.size() < population) {
        Chromosome child = scored(childOf(winner(parents), winner(parents), tasks), tasks, cost);
        children.add(child);
        best = child.cost < best.cost ? child : best;
      }
      parents = children;
    }
    return Arrays.copyOf(best.order.elements(), tasks);
  }

  private Chromosome winner(List<Chromosome> among) {
    Chromosome one = among.get(draws.below(among.size()));
    Chromosome other = among.get(draws.below(among.size()));
    return one.cost <= other.cost ? one : other;
  }

  /**
   * One task takes its element from the other parent, and one swaps its own, mostly with another
   * task.
   */
  private int[] childOf(Chromosome one, Chromosome other, int tasks) {
    int[] order = one.order.toIntArray();
    int crossed = draws.below(tasks);
    IntArrays.swap(order, crossed, one.order.indexOf(other.order.getInt(crossed)));
    IntArrays.swap(
        order, draws.below(tasks), draws.below(draws.chance(0.8) ? tasks : order.length));
    return order;
  }

  private static Chromosome scored(int[] order, int tasks, Cost cost) {
    double sum = 0;
    for (int task = 0; task < tasks; task++) {
      sum += cost.of(task, order[task]);
    }
    return new Chromosome(IntArrayList.wrap(order), sum);
  }
}
