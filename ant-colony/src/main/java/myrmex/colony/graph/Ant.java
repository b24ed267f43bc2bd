package myrmex.colony.graph;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import myrmex.colony.Mechanism;
import myrmex.colony.timeline.Tactics;
import org.jspecify.annotations.Nullable;

/** Builds a plan by the pheromone and the prices, or takes a good one, and improves it. */
final class Ant implements ListScheduler.Surcharge {
  /** The share of ants that build a new plan. */
  private static final double BUILDERS = 0.3;

  /** The range of first temperatures, in mean task times. */
  private static final double COLDEST = 0.002;

  private static final double HOTTEST = 0.5;

  /**
   * What an ant brings back.
   *
   * @param backward its plan of the reversed graph, if it made one
   * @param seconds when it came back
   */
  record Tour(Plan plan, @Nullable Plan backward, long steps, double seconds) {}

  private final TaskGraph graph;
  private final Trails trails;
  private final Tactics tactics;
  private final ListScheduler scheduler;
  private final Annealing annealing;
  private final double[] meanTime;
  private final double[] timeUpTo;
  private final double timePerByte;

  /** For the task in turn, what each machine gains from the pheromone of its edges. */
  private final double[] pull;

  private final int[] pulledFor;
  private TaskGraph direction;
  private SplittableRandom random = new SplittableRandom(0);
  private double noise;
  private double bias;
  private double thrift;
  private int turn;
  private @Nullable Plan backward;

  Ant(TaskGraph graph, Trails trails, Tactics tactics) {
    this.graph = graph;
    this.trails = trails;
    this.tactics = tactics;
    scheduler = new ListScheduler(graph);
    annealing = graph.shares ? new ListAnnealing(graph, trails) : new PathAnnealing(graph, trails);
    meanTime = Heft.meanTimes(graph);
    timeUpTo = meanTime.clone();
    for (int task = 1; task < timeUpTo.length; task++) {
      timeUpTo[task] += timeUpTo[task - 1];
    }
    timePerByte = Machines.meanTimePerByte(graph.workload);
    pull = new double[graph.machines.count];
    pulledFor = new int[pull.length];
    direction = graph;
  }

  /**
   * The result depends on the arguments and the trails alone, unless the deadline passes. It is
   * empty if that comes before the ant has a plan.
   */
  Optional<Tour> walk(
      List<Plan> elite, double goal, long seed, long steps, Allowance.Deadline deadline) {
    random = new SplittableRandom(seed);
    backward = null;
    Allowance allowance = new Allowance(steps, deadline);
    scheduler.chargeTo(allowance);
    Plan plan = null;
    try {
      boolean builds =
          elite.isEmpty() || (tactics.usesPheromone() && random.nextDouble() < BUILDERS);
      plan =
          builds
              ? construct(allowance)
              : elite.get(Math.min(random.nextInt(elite.size()), random.nextInt(elite.size())));
      // Where tasks share machines, a move of the annealing costs nearly as much as a list.
      double most = graph.shares ? 0.7 : 0.2;
      double building = tactics.usesPheromone() ? most * steps * random.nextDouble() : 0;
      while (allowance.spent() < building && plan.makespan > goal) {
        boolean anew = builds && allowance.spent() < building / 4;
        plan = better(plan, anew ? construct(allowance) : rebuild(plan, allowance));
      }
      if (!allowance.isUsedUp()) {
        plan = annealing.improve(plan, course(plan, goal, steps), random, allowance);
      }
      if (tactics.uses(Mechanism.BIDIRECTIONAL) && plan.makespan > goal) {
        plan = better(scheduler.turn(scheduler.turn(plan)), plan);
      }
    } catch (CancellationException late) {
      // The last whole plan stands.
    }
    return Optional.ofNullable(plan)
        .map(best -> new Tour(best, backward, allowance.spent(), deadline.seconds()));
  }

  /** A list schedule by ranks that follow the pheromone. */
  private Plan construct(Allowance allowance) {
    drawSurcharge();
    double spread = 0.5 * square(random.nextDouble());
    double[] weight = new double[graph.tasks];
    Arrays.setAll(
        weight,
        task ->
            trails.expectedTime(task, meanTime[task])
                * (1 + spread * (2 * random.nextDouble() - 1)));
    double[] rank = Heft.ranks(direction, weight, timePerByte * random.nextDouble());
    return toAndFro(
        scheduler.schedule(direction, Plan.sorted(direction, rank, -1), this), allowance);
  }

  /**
   * A list schedule in about the order of another. Its longer tasks keep their machines, but for
   * one that moves or changes places. The annealing cannot do that, with the short tasks in its
   * way.
   */
  private Plan rebuild(Plan plan, Allowance allowance) {
    drawSurcharge();
    int moved = longTask();
    int other = longTask();
    double shortest = Math.min(meanTime[moved], meanTime[other]) * random.nextDouble(1.5);
    int[] given = new int[graph.tasks];
    Arrays.setAll(
        given, task -> meanTime[task] < shortest ? ListScheduler.FREE : plan.machineOf[task]);
    give(given, moved, plan.machineOf[other]);
    if (random.nextBoolean()) {
      give(given, other, random.nextBoolean() ? plan.machineOf[moved] : ListScheduler.FREE);
    }
    double[] key = new double[graph.tasks];
    double spread = square(random.nextDouble());
    for (int task : direction.order) {
      key[task] = direction.forward ? plan.start[task] : -plan.end[task];
      key[task] -= spread * random.nextDouble() * meanTime[task];
      for (int edge = direction.firstEdge[task]; edge < direction.firstEdge[task + 1]; edge++) {
        key[task] = Math.max(key[task], key[direction.source[edge]]);
      }
    }
    return toAndFro(
        scheduler.schedule(direction, Plan.sorted(direction, key, 1), given, this), allowance);
  }

  private void give(int[] given, int task, int machine) {
    boolean fits = machine == ListScheduler.FREE || Double.isFinite(graph.time(task, machine));
    given[task] = fits ? machine : ListScheduler.FREE;
  }

  /** A task, with a chance in proportion to its time. */
  private int longTask() {
    int found = Arrays.binarySearch(timeUpTo, random.nextDouble() * timeUpTo[graph.tasks - 1]);
    return found >= 0 ? found : -found - 1;
  }

  /** Draws how much the next list schedule heeds each thing, and its direction. */
  private void drawSurcharge() {
    noise = 0.3 * square(square(random.nextDouble()));
    bias = tactics.usesPheromone() ? square(square(random.nextDouble())) : 0;
    thrift = tactics.uses(Mechanism.PRICES) ? 2 * square(square(random.nextDouble())) : 0;
    boolean reverse = tactics.uses(Mechanism.BIDIRECTIONAL) && random.nextBoolean();
    direction = reverse ? graph.reversed : graph;
  }

  /** Schedules the tasks in the other direction, last first, for as long as that gains. */
  private Plan toAndFro(Plan first, Allowance allowance) {
    Plan best = first;
    for (boolean gains = tactics.uses(Mechanism.BIDIRECTIONAL); gains; ) {
      direction = direction.reversed;
      Plan next =
          random.nextBoolean()
              ? scheduler.turn(best)
              : scheduler.schedule(direction, best.lastFirst(), this);
      backward = direction.forward ? backward : next;
      gains = next.makespan < best.makespan * (1 - 1e-6) && !allowance.isUsedUp();
      best = better(next, best);
    }
    return scheduler.forward(best);
  }

  /** Each ant draws its own. A short run starts cold, since it could not recover from more. */
  private Annealing.Course course(Plan plan, double goal, long steps) {
    double sum = 0;
    for (int task = 0; task < graph.tasks; task++) {
      sum += graph.load(task, plan.machineOf[task]);
    }
    double hot = Math.min(HOTTEST, COLDEST + 0.012 * Math.sqrt((double) steps / graph.tasks));
    double heat = sum / graph.tasks * hot * StrictMath.pow(COLDEST / hot, random.nextDouble());
    boolean priced = tactics.uses(Mechanism.PRICES) && trails.bands > 1 && random.nextBoolean();
    return new Annealing.Course(
        graph.shares ? heat / 5 : heat,
        square(random.nextDouble()),
        priced ? 0.1 * random.nextDouble() : 0,
        goal);
  }

  @Override
  public void turnTo(int task, int[] machineOf) {
    turn++;
    for (int edge = direction.firstEdge[task]; edge < direction.firstEdge[task + 1]; edge++) {
      int machine = machineOf[direction.source[edge]];
      double level = trails.ofEdge(direction.forwardEdge[edge]);
      pull[machine] = pulledFor[machine] == turn ? Math.max(pull[machine], level) : level;
      pulledFor[machine] = turn;
    }
  }

  @Override
  public double of(int task, int machine, double time) {
    double level = trails.ofPlace(task, machine) + (pulledFor[machine] == turn ? pull[machine] : 0);
    return meanTime[task] * (noise * random.nextDouble() - bias * level)
        + (thrift > 0 ? thrift * trails.cost(task, machine) : 0);
  }

  private static Plan better(Plan one, Plan other) {
    return one.makespan < other.makespan ? one : other;
  }

  private static double square(double value) {
    return value * value;
  }
}
