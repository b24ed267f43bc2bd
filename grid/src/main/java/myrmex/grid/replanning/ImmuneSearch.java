package myrmex.grid.replanning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import myrmex.core.event.RandomStream;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.execution.Plan;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Part 5 of G-DERM has HEFT, or this immune genetic algorithm. The task-resource assignment graph
 * has a layer for each task of the domain, with a node for each usable resource. An antibody is a
 * path through the layers, which {@link Heft#complete} turns into a plan.
 */
final class ImmuneSearch {
  static final Setting POPULATION = Setting.count("immune_population", 2, 1000);
  static final Setting GENERATIONS = Setting.count("immune_generations", 1, 1000);
  static final List<Setting> SETTINGS = List.of(POPULATION, GENERATIONS);

  /** Two antibodies are alike if they share this much of their paths. */
  private static final double ALIKE = 0.9;

  private static final double VACCINATED_SHARE = 0.3;

  private final Heft heft;
  private final int[] layers;
  private final Plan vaccine;
  private final RandomStream random;

  ImmuneSearch(Heft heft, BitSet domain, RandomStream random) {
    this.heft = heft;
    this.layers = domain.stream().toArray();
    this.vaccine = heft.plan(domain);
    this.random = random;
  }

  /** The best plan that it finds, which is never longer than HEFT's. */
  Plan run(Scenario scenario) {
    Plan best = vaccine;
    List<Plan> population = List.of(vaccine);
    for (int generation = 0;
        layers.length > 0 && generation < scenario.count(GENERATIONS);
        generation++) {
      double[] weights = weightsOf(population);
      List<Plan> next = new ArrayList<>(List.of(best));
      while (next.size() < scenario.count(POPULATION)) {
        Plan child = childOf(population.get(pick(weights)), population.get(pick(weights)));
        next.add(child);
        best = child.makespan() < best.makespan() ? child : best;
      }
      population = next;
    }
    return best;
  }

  /** Selection by concentration: weight = 1 / ((1 + better antibodies) × similar antibodies). */
  double[] weightsOf(List<Plan> population) {
    return population.stream()
        .mapToDouble(
            antibody -> {
              long better =
                  population.stream()
                      .filter(other -> other.makespan() < antibody.makespan())
                      .count();
              long alike = population.stream().filter(other -> areAlike(antibody, other)).count();
              return 1.0 / (1 + better) / alike;
            })
        .toArray();
  }

  private boolean areAlike(Plan one, Plan other) {
    int same = 0;
    for (int task : layers) {
      same += one.resource()[task] == other.resource()[task] ? 1 : 0;
    }
    return same >= ALIKE * layers.length;
  }

  private int pick(double[] weights) {
    double left = random.uniform(0, Arrays.stream(weights).sum());
    int picked = 0;
    while (picked < weights.length - 1 && left >= weights[picked]) {
      left -= weights[picked++];
    }
    return picked;
  }

  /** A vaccination with a stretch of HEFT's path is kept only if it helps. */
  private Plan childOf(Plan one, Plan other) {
    int[] path = one.resource().clone();
    copyStretch(other, path);
    mutate(path, one);
    Plan child = heft.complete(path);
    if (!random.chance(VACCINATED_SHARE)) {
      return child;
    }
    int[] treated = path.clone();
    copyStretch(vaccine, treated);
    Plan vaccinated = heft.complete(treated);
    return vaccinated.makespan() < child.makespan() ? vaccinated : child;
  }

  private void copyStretch(Plan from, int[] path) {
    int first = random.nextInt(layers.length);
    for (int layer = first + random.nextInt(layers.length - first); layer >= first; layer--) {
      path[layers[layer]] = from.resource()[layers[layer]];
    }
  }

  /**
   * Moves one task to a random resource. Half the time, HEFT also reassigns those that start after
   * it.
   */
  private void mutate(int[] path, Plan parent) {
    int moved = layers[random.nextInt(layers.length)];
    if (random.chance(0.5)) {
      for (int task : layers) {
        path[task] =
            parent.start()[task] >= parent.start()[moved] ? ExecutionState.NONE : path[task];
      }
    }
    path[moved] = heft.usable()[random.nextInt(heft.usable().length)];
  }
}
