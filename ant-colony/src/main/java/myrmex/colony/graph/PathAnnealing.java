package myrmex.colony.graph;

import static myrmex.colony.graph.TaskGraph.later;

import java.util.SplittableRandom;

/**
 * Simulated annealing for machines that run one task at a time. A move exchanges two stretches of
 * tasks between machines, one of which may be empty, or reorders one stretch. It is judged by the
 * longest path through the changed places, so only a move that is accepted costs a new schedule.
 */
final class PathAnnealing implements Annealing {
  private static final int MOVES_PER_TEMPERATURE = 64;

  private final TaskGraph graph;
  private final Trails trails;
  private final Sequences state;
  private final Stretch one;
  private final Stretch other;
  private final int refreshSteps;
  private double before;
  private double after;
  private boolean betweenMachines;

  PathAnnealing(TaskGraph graph, Trails trails) {
    this.graph = graph;
    this.trails = trails;
    state = new Sequences(graph);
    one = new Stretch(graph, state);
    other = new Stretch(graph, state);
    refreshSteps = 1 + (2 * graph.tasks + graph.edges()) / 16;
  }

  @Override
  public Plan improve(Plan from, Course course, SplittableRandom random, Allowance allowance) {
    state.load(from);
    allowance.spend(4L * refreshSteps);
    Plan best = state.makespan < from.makespan ? state.plan() : from;
    double length = (double) allowance.left();
    while (best.makespan > course.goal() && !allowance.isUsedUp()) {
      double temperature = course.temperature(1 - allowance.left() / length);
      for (int move = 0; move < MOVES_PER_TEMPERATURE && !allowance.isUsedUp(); move++) {
        allowance.spend(1);
        propose(random);
        double target = best.makespan - temperature;
        double rise = energy(after, target, course) - energy(before, target, course);
        double tolerated = temperature * Annealing.tolerance(random);
        if (betweenMachines && course.thrift() > 0 && after < Double.POSITIVE_INFINITY) {
          rise += course.thrift() * (extraCost(one, other) + extraCost(other, one));
        }
        if (rise <= tolerated) {
          allowance.spend((long) refreshSteps * accept(tolerated));
          best = state.makespan < best.makespan ? state.plan() : best;
        }
      }
    }
    return best;
  }

  private static double energy(double path, double target, Course course) {
    return path > target ? path - target : course.greed() * (path - target);
  }

  private double extraCost(Stretch from, Stretch to) {
    double extra = 0;
    for (int i = 0; i < from.count; i++) {
      extra += trails.cost(from.tasks[i], to.machine) - trails.cost(from.tasks[i], from.machine);
    }
    return extra;
  }

  /** Sets the longest path through the move's places before it and after it. */
  private void propose(SplittableRandom random) {
    int task =
        random.nextInt(4) > 0 && state.criticalCount > 0
            ? state.critical[random.nextInt(state.criticalCount)]
            : random.nextInt(graph.tasks);
    int own = state.machineOf[task];
    int machine = trails.propose(task, state.machineOf, random);
    betweenMachines = machine != own;
    int count = stretchLength(random) + (betweenMachines ? 0 : 1);
    int first = Math.max(0, state.index[task] - (random.nextBoolean() ? 0 : count - 1));
    before = one.mark(own, first, count);
    after = Double.POSITIVE_INFINITY;
    if (betweenMachines) {
      int taken = random.nextInt(5) < 2 ? 0 : stretchLength(random);
      before = later(before, other.mark(machine, placeOn(machine, random), taken));
      one.takeFrom(other);
      other.takeFrom(one);
      one.tryEnds();
      other.tryEnds();
      after = later(one.tryTails(), other.tryTails());
      other.restore();
    } else if (one.count > 1) {
      one.rotate(random.nextBoolean() ? 1 : one.count - 1);
      one.tryEnds();
      after = one.tryTails();
    }
    one.restore();
  }

  /** Mostly 1, and now and then up to the longest but one. */
  private static int stretchLength(SplittableRandom random) {
    int draw = random.nextInt(64);
    if (draw < 40) {
      return 1;
    }
    return draw < 60 ? 2 + draw % 3 : 2 + random.nextInt(Stretch.LONGEST - 2);
  }

  /** A place near the stretch's own time, or anywhere between its parents and its children. */
  private int placeOn(int machine, SplittableRandom random) {
    int first = one.tasks[0];
    double from = state.start[first];
    double to = state.end[first];
    if (random.nextBoolean()) {
      int last = one.tasks[one.count - 1];
      from = graph.ready(first, one.machine, state.machineOf, state.end);
      to = state.makespan - graph.reversed.ready(last, one.machine, state.machineOf, state.tail);
    }
    return state.endedBy(machine, from + (to - from) * random.nextDouble());
  }

  /**
   * Makes the move, and takes it back if it closes a circle, or if a path through both places is
   * longer than was judged. It returns how many schedules that took.
   */
  private int accept(double tolerated) {
    double limit = later(after, state.makespan + tolerated) * (1 + 1e-12);
    one.apply();
    if (betweenMachines) {
      other.apply();
    }
    if (state.refresh() && state.makespan <= limit) {
      return 1;
    }
    one.undo();
    if (betweenMachines) {
      other.undo();
    }
    state.refresh();
    return 2;
  }
}
