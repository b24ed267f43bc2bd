package myrmex.grid.compete;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Setting;

/**
 * A genetic algorithm that lowers the summed cost of a batch, starting from the greedy matching. A
 * chromosome is a permutation of the free elements, in which task i gets the i-th.
 *
 * @param allElements how many pairs of a task and an element are evaluated in one unit of effort
 */
record GeneticMatcher(int population, int generations, int allElements, RandomStream random)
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
        Chromosome child =
            scored(childOf(tournament(parents), tournament(parents), tasks), tasks, cost);
        children.add(child);
        best = child.cost < best.cost ? child : best;
      }
      parents = children;
    }
    return Arrays.copyOf(best.order.elements(), tasks);
  }

  private Chromosome tournament(List<Chromosome> among) {
    Chromosome one = among.get(random.nextInt(among.size()));
    Chromosome other = among.get(random.nextInt(among.size()));
    return one.cost <= other.cost ? one : other;
  }

  /**
   * Crossover: one task takes its element from the other parent. Mutation: one swaps its element,
   * mostly with another task.
   */
  private int[] childOf(Chromosome one, Chromosome other, int tasks) {
    int[] order = one.order.toIntArray();
    int crossed = random.nextInt(tasks);
    IntArrays.swap(order, crossed, one.order.indexOf(other.order.getInt(crossed)));
    IntArrays.swap(
        order, random.nextInt(tasks), random.nextInt(random.chance(0.8) ? tasks : order.length));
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
