package myrmex.colony.graph;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.Mechanism;
import myrmex.colony.timeline.Tactics;
import org.jspecify.annotations.Nullable;

/** Builds a plan by the pheromone and the prices, or takes a good one, and improves it. */
final class Ant implements ListScheduler.Surcharge {
  /** The share of ants that build a plan, and the share of their steps that they spend on it. */
  private static final double BUILDERS = 0.3;

  private static final double BUILDING = 0.2;

  /** The range of first temperatures, in mean task times. */
  private static final double COLDEST = 0.004;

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
    timePerByte = Machines.meanTimePerByte(graph.workload);
    pull = new double[graph.machines.count];
    pulledFor = new int[pull.length];
    direction = graph;
  }

  /** The result depends on the arguments and the trails alone, unless the deadline passes. */
  Tour walk(List<Plan> elite, double goal, long seed, long steps, Allowance.Deadline deadline) {
    random = new SplittableRandom(seed);
    backward = null;
    Allowance allowance = new Allowance(steps, deadline);
    scheduler.chargeTo(allowance);
    boolean builds = elite.isEmpty() || (tactics.usesPheromone() && random.nextDouble() < BUILDERS);
    Plan plan =
        builds
            ? build(steps, allowance)
            : elite.get(Math.min(random.nextInt(elite.size()), random.nextInt(elite.size())));
    if (!allowance.isUsedUp()) {
      plan = annealing.improve(plan, course(plan, goal, steps), random, allowance);
    }
    if (tactics.uses(Mechanism.BIDIRECTIONAL) && plan.makespan > goal && !allowance.isLate()) {
      plan = better(scheduler.turn(scheduler.turn(plan)), plan);
    }
    return new Tour(plan, backward, allowance.spent(), deadline.seconds());
  }

  /** The best of the plans that a part of its steps are enough for. */
  private Plan build(long steps, Allowance allowance) {
    Plan best = construct(allowance);
    while (allowance.spent() < BUILDING * steps && !allowance.isLate()) {
      best = better(construct(allowance), best);
    }
    return best;
  }

  /** A list schedule in either direction, and then in the other for as long as that gains. */
  private Plan construct(Allowance allowance) {
    boolean both = tactics.uses(Mechanism.BIDIRECTIONAL);
    double spread = 0.3 * square(random.nextDouble());
    noise = 0.3 * square(random.nextDouble());
    bias = tactics.usesPheromone() ? square(random.nextDouble()) : 0;
    thrift = tactics.uses(Mechanism.PRICES) ? 2 * square(random.nextDouble()) : 0;
    direction = both && random.nextBoolean() ? graph.reversed : graph;
    double[] weight = new double[graph.tasks];
    Arrays.setAll(
        weight,
        task ->
            trails.expectedTime(task, meanTime[task])
                * (1 + spread * (2 * random.nextDouble() - 1)));
    double[] rank = Heft.ranks(direction, weight, timePerByte * random.nextDouble());
    Plan best = scheduler.schedule(direction, Plan.sorted(direction, rank, -1), this);
    for (boolean gains = both; gains && !allowance.isLate(); ) {
      direction = direction.reversed;
      Plan next = scheduler.schedule(direction, best.lastFirst(), this);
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
        heat, square(random.nextDouble()), priced ? 0.1 * random.nextDouble() : 0, goal);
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
