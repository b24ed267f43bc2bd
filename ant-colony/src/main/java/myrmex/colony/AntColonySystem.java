package myrmex.colony;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * Dorigo and Gambardella's ant colony system with its usual settings, as a yardstick. The trail is
 * on (task, machine type), and a choice is desirable in proportion to 1 / (time × completion time).
 */
final class AntColonySystem {
  private static final int ANTS = 10;
  private static final double EXPLOITATION = 0.9;
  private static final double EVAPORATION = 0.1;

  /** A better schedule, and when it was found by {@link System#nanoTime}. */
  record Find(long nanos, double makespan) {}

  private final Problem problem;
  private final SplittableRandom random;
  private final double[][] trail;
  private final double firstTrail;
  private final List<Find> finds = new ArrayList<>();
  private Schedule best;
  private long steps;

  /** {@code first} sets the first trail, as the nearest-neighbour tour does for the salesman. */
  AntColonySystem(Problem problem, Schedule first, SplittableRandom random) {
    this.problem = problem;
    this.random = random;
    this.best = first;
    this.firstTrail = 1 / (problem.tasks() * first.makespan());
    this.trail = new double[problem.tasks()][problem.types()];
    Arrays.stream(trail).forEach(row -> Arrays.fill(row, firstTrail));
  }

  /** Runs while {@code goesOn} holds for the number of tasks placed so far. */
  void run(LongPredicate goesOn, double goodEnough) {
    for (int ant = 1; goesOn.test(steps) && best.makespan() > goodEnough; ant++) {
      Schedule schedule = walk();
      if (schedule.makespan() < best.makespan()) {
        best = schedule;
        finds.add(new Find(System.nanoTime(), best.makespan()));
      }
      for (int task = 0; ant % ANTS == 0 && task < trail.length; task++) {
        moveTrail(task, problem.typeOf(best.machineOf(task)), 1 / best.makespan());
      }
    }
  }

  private Schedule walk() {
    int[] order = IntStream.range(0, problem.tasks()).toArray();
    double[] appeal = new double[problem.types()];
    Loads loads = new Loads(problem);
    for (int left = order.length; left > 0; left--) {
      int drawn = random.nextInt(left);
      int task = order[drawn];
      order[drawn] = order[left - 1];
      int type = choose(task, loads, appeal);
      loads.place(task, type);
      moveTrail(task, type, firstTrail);
    }
    steps += order.length;
    return loads.schedule();
  }

  private int choose(int task, Loads loads, double[] appeal) {
    int soonest = loads.soonestType(task);
    double soonestEnd = loads.completion(task, soonest);
    double shortest = problem.timeOnType(task, problem.fastestType(task));
    int favourite = soonest;
    double total = 0;
    for (int type = 0; type < appeal.length; type++) {

      double desire =
          ratio(soonestEnd, loads.completion(task, type))
              * ratio(shortest, problem.timeOnType(task, type));
      appeal[type] = trail[task][type] * desire * desire;
      total += appeal[type];
    }
    double draw =
        random.nextDouble() < EXPLOITATION ? Double.POSITIVE_INFINITY : total * random.nextDouble();
    for (int type = 0; type < appeal.length; type++) {
      favourite = appeal[type] > appeal[favourite] ? type : favourite;
      draw -= appeal[type];
      if (draw < 0) {
        return type;
      }
    }
    return favourite;
  }

  private static double ratio(double least, double value) {
    return value == least ? 1 : least / value;
  }

  private void moveTrail(int task, int type, double toward) {
    trail[task][type] += EVAPORATION * (toward - trail[task][type]);
  }

  Schedule best() {
    return best;
  }

  List<Find> finds() {
    return finds;
  }

  long steps() {
    return steps;
  }
}
