package myrmex.colony.makespan;

import java.io.Serializable;
import java.util.Set;
import myrmex.colony.Mechanism;
import myrmex.gpu.makespan.Pairs;

/**
 * The problem as ants see it, fixed for the whole search: the candidate (task, machine) pairs, with
 * times scaled to integers and tasks in order of falling cost.
 *
 * @param first task {@code i} owns the pairs from {@code first[i]} up to {@code first[i + 1]}
 * @param machine of each pair, as are the next three
 * @param likelihood how often the pair is proposed, apart from its pheromone
 * @param price of each machine
 * @param typicalCost the reduced cost up to which each machine has a few moves, on average
 */
record ConstructionGraph(
    int[] first,
    int[] machine,
    int[] time,
    float[] reducedCost,
    float[] likelihood,
    int[] price,
    ScaledObjective objective,
    double typicalCost,
    Neighbours neighbours,
    Set<Mechanism> mechanisms,
    LocalSearch localSearch)
    implements Serializable {
  /** The highest price of a machine. A cost is such a price times a scaled time. */
  static final int HIGHEST_PRICE = 1 << 20;

  int tasks() {
    return first.length - 1;
  }

  int machines() {
    return price.length;
  }

  /** How many pairs there are. An island's memory is in proportion to this. */
  int size() {
    return machine.length;
  }

  /** In the kernel's form. */
  Pairs pairs() {
    return new Pairs(machines(), first, machine, time);
  }

  boolean usesPheromone() {
    return localSearch != LocalSearch.ANNEALING_ALONE;
  }

  boolean uses(Mechanism mechanism) {
    return mechanisms.contains(mechanism);
  }
}
