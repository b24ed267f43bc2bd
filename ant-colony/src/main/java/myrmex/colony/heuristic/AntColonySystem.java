package myrmex.colony.heuristic;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;

/**
 * Dorigo and Gambardella's ant colony system with its usual settings, as a baseline. The pheromone
 * is on (task, machine type), and a choice is desirable in proportion to 1 / (time × completion
 * time).
 */
public final class AntColonySystem {
  private static final int ANTS = 10;
  private static final double EXPLOITATION = 0.9;
  private static final double EVAPORATION = 0.1;

  /** A better schedule, and when it was found by {@link System#nanoTime}. */
  public record Find(long nanos, double makespan) {}

  private final Problem problem;
  private final SplittableRandom random;
  private final double[][] pheromone;
  private final double initialPheromone;
  private final List<Find> finds = new ArrayList<>();
  private Schedule best;
  private long steps;

  /**
   * {@code first} sets the initial pheromone τ₀, as the nearest-neighbour tour does for the TSP.
   */
  public AntColonySystem(Problem problem, Schedule first, SplittableRandom random) {
    this.problem = problem;
    this.random = random;
    this.best = first;
    this.initialPheromone = 1 / (problem.tasks() * first.makespan());
    this.pheromone = new double[problem.tasks()][problem.types()];
    Arrays.stream(pheromone).forEach(row -> Arrays.fill(row, initialPheromone));
  }

  /** Runs while {@code hasBudget} holds for the number of tasks placed so far. */
  public void run(LongPredicate hasBudget, double goodEnough) {
    for (int ant = 1; hasBudget.test(steps) && best.makespan() > goodEnough; ant++) {
      Schedule schedule = construct();
      if (schedule.makespan() < best.makespan()) {
        best = schedule;
        finds.add(new Find(System.nanoTime(), best.makespan()));
      }
      for (int task = 0; ant % ANTS == 0 && task < pheromone.length; task++) {
        update(task, problem.typeOf(best.machineOf(task)), 1 / best.makespan());
      }
    }
  }

  private Schedule construct() {
    int[] order = IntStream.range(0, problem.tasks()).toArray();
    double[] weight = new double[problem.types()];
    PartialSchedule partial = new PartialSchedule(problem);
    for (int left = order.length; left > 0; left--) {
      int drawn = random.nextInt(left);
      int task = order[drawn];
      order[drawn] = order[left - 1];
      int type = choose(task, partial, weight);
      partial.place(task, type);
      update(task, type, initialPheromone);
    }
    steps += order.length;
    return partial.schedule();
  }

  private int choose(int task, PartialSchedule partial, double[] weight) {
    int soonest = partial.soonestType(task);
    double soonestEnd = partial.completion(task, soonest);
    double shortest = problem.timeOnType(task, problem.fastestType(task));
    int heaviest = soonest;
    double total = 0;
    for (int type = 0; type < weight.length; type++) {

      double visibility =
          ratio(soonestEnd, partial.completion(task, type))
              * ratio(shortest, problem.timeOnType(task, type));
      weight[type] = pheromone[task][type] * visibility * visibility;
      total += weight[type];
    }
    double draw =
        random.nextDouble() < EXPLOITATION ? Double.POSITIVE_INFINITY : total * random.nextDouble();
    for (int type = 0; type < weight.length; type++) {
      heaviest = weight[type] > weight[heaviest] ? type : heaviest;
      draw -= weight[type];
      if (draw < 0) {
        return type;
      }
    }
    return heaviest;
  }

  private static double ratio(double least, double value) {
    return value == least ? 1 : least / value;
  }

  private void update(int task, int type, double toward) {
    pheromone[task][type] += EVAPORATION * (toward - pheromone[task][type]);
  }

  public Schedule best() {
    return best;
  }

  public List<Find> finds() {
    return finds;
  }

  public long steps() {
    return steps;
  }
}
