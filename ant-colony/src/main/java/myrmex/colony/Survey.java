package myrmex.colony;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.makespan.Pairs;

/** Lays a problem out as a {@link Terrain}, and translates schedules and trails between the two. */
final class Survey {
  /**
   * Times are rounded up, so that what ants find on time is on time. But with up to this many tasks
   * a machine, exact fits matter and the error is small: times are rounded down, and the rare
   * schedule that proves late is passed over.
   */
  private static final int FEW_TASKS = 64;

  private final Problem problem;

  /** The problem's task at each place in the ants' order. */
  private final int[] order;

  /** A power of two for each unit of the times' grid, so that they stay exact. */
  private final double timeScale;

  private final double scoreScale;
  private final Terrain terrain;

  /** The terrain holds every schedule of {@code known}, none of which is worse than the first. */
  Survey(
      Problem problem,
      Goal goal,
      List<Schedule> known,
      Set<Mechanism> mechanisms,
      boolean learns,
      long seed) {
    this.problem = problem;
    double cap = goal.cap(known.get(0));
    double[] seen = goal.prices().clone();
    if (!mechanisms.contains(Mechanism.PRICES)) {
      Arrays.setAll(seen, type -> goal instanceof CostGoal ? problem.priceOfType(type) : 1);
    }
    double priceScale = Terrain.HIGHEST_PRICE / Arrays.stream(seen).max().orElseThrow();
    Arrays.setAll(seen, type -> seen[type] * priceScale);
    TimeGrid grid =
        goal instanceof Goal.Makespan makespan ? makespan.proof().grid() : TimeGrid.NONE;
    boolean onGrid = grid.spans(cap, Pairs.LONGEST_TIME - 1);
    double unit = onGrid ? grid.time(1) : 1;
    double perUnit =
        Math.scalb(
            (double) Pairs.LONGEST_TIME,
            -Math.max(
                    Double.MIN_EXPONENT + 60,
                    Math.getExponent(onGrid ? (double) grid.units(cap) : cap))
                - 1);
    this.timeScale = perUnit / unit;
    Method method = Method.of(problem, goal, mechanisms, learns);
    this.order = new PricedTask(problem, seen, cap).dearestFirst();

    Candidates candidates = new Candidates(problem, seen, goal.horizon(), cap, method, seed);
    boolean roundsDown = goal instanceof CostGoal && order.length <= FEW_TASKS * problem.machines();
    int[] first = new int[order.length + 1];
    IntArrayList machines = new IntArrayList();
    IntArrayList times = new IntArrayList();
    DoubleArrayList reducedCosts = new DoubleArrayList();
    DoubleArrayList likelihoods = new DoubleArrayList();
    for (int place = 0; place < order.length; place++) {
      int task = order[place];
      for (Int2DoubleMap.Entry pair : candidates.of(task, known).int2DoubleEntrySet()) {
        machines.add(pair.getIntKey());
        double time = problem.time(task, pair.getIntKey()) * timeScale;
        times.add((int) (onGrid ? Math.rint(time) : roundsDown ? time : Math.ceil(time)));
        reducedCosts.add(candidates.reducedCost(pair.getIntKey()) * timeScale);
        likelihoods.add(pair.getDoubleValue());
      }
      first[place + 1] = machines.size();
    }
    Pairs pairs = new Pairs(problem.machines(), first, machines.toIntArray(), times.toIntArray());
    float[] reducedCost = floats(reducedCosts);
    int[] price = perMachine(type -> Math.ceil(seen[type]));

    Aim aim;
    if (goal instanceof CostGoal cost) {
      double rateScale = rateScale();
      this.scoreScale = timeScale * rateScale;
      aim =
          new Aim(
              Math.round(goal.bound() * scoreScale),
              goal.bound() * scoreScale,
              1,
              priceScale / rateScale / problem.machines(),
              (long) (cost.deadline() * timeScale),
              perMachine(type -> Math.rint(problem.priceOfType(type) * rateScale)),
              perMachine(type -> seen[type] - problem.priceOfType(type) * priceScale));
    } else {
      this.scoreScale = timeScale;
      double meanPrice = Arrays.stream(price).average().orElseThrow();
      aim =
          new Aim(
              Math.round(goal.bound() * timeScale),
              ((Goal.Makespan) goal).proof().relaxedBound() * timeScale,
              onGrid ? (long) perUnit : 1,
              meanPrice,
              0,
              new int[0],
              new int[0]);
    }
    this.terrain =
        new Terrain(
            pairs,
            reducedCost,
            floats(likelihoods),
            price,
            aim,
            typicalCost(pairs, reducedCost),
            Neighbours.of(problem),
            mechanisms,
            method);
  }

  /** Rates sum to 2^29, which leaves room for loads far over the deadline. */
  private double rateScale() {
    return (1 << 29) / IntStream.range(0, problem.machines()).mapToDouble(problem::price).sum();
  }

  private int[] perMachine(IntToDoubleFunction ofType) {
    return IntStream.range(0, problem.machines())
        .map(j -> (int) ofType.applyAsDouble(problem.typeOf(j)))
        .toArray();
  }

  private static float[] floats(DoubleArrayList values) {
    float[] floats = new float[values.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values.getDouble(i);
    }
    return floats;
  }

  /** The reduced cost within which every machine has, on average, a few moves on offer. */
  private static double typicalCost(Pairs pairs, float[] reducedCost) {
    float[] sorted = reducedCost.clone();
    Arrays.sort(sorted);
    return sorted[(int) Math.min(sorted.length - 1, pairs.tasks() + 3L * pairs.machines())];
  }

  Terrain terrain() {
    return terrain;
  }

  /** How many units of score one unit of the goal's value is. */
  double scoreScale() {
    return scoreScale;
  }

  long scoreOf(double value) {
    return Math.round(value * scoreScale);
  }

  private int[] firstPrices() {
    return terrain.method == Method.AUCTION ? AuctionPlan.firstPrices(terrain) : new int[0];
  }

  /** The nest that a search starts with. {@code seed} lends its completion times to the trails. */
  Nest firstNest(Schedule start, Schedule seed) {
    double[] completion =
        IntStream.range(0, problem.machines()).mapToDouble(j -> seed.load(j) * timeScale).toArray();
    int[] seedMachine = Arrays.stream(order).map(seed::machineOf).toArray();
    return new Nest(
        List.of(antOf(start)),
        Trails.initial(terrain, completion, seedMachine),
        firstPrices(),
        Mood.FIRST);
  }

  private Ant antOf(Schedule schedule) {
    int[] choice = new int[order.length];
    Arrays.setAll(choice, place -> pairOf(place, schedule.machineOf(order[place])));
    return new Ant(0, terrain.aim.score(terrain.pairs.loads(choice)), choice);
  }

  /** -1 if the machine is no candidate for the task at this place. */
  private int pairOf(int place, int machine) {
    for (int pair = terrain.pairs.first()[place]; pair < terrain.pairs.first()[place + 1]; pair++) {
      if (terrain.pairs.machine()[pair] == machine) {
        return pair;
      }
    }
    return -1;
  }

  private int[] assignmentOf(Ant ant) {
    int[] machineOf = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      machineOf[order[place]] = terrain.pairs.machine()[ant.choice()[place]];
    }
    return machineOf;
  }

  /** The ant's schedule, evaluated from the problem's own times. */
  Schedule scheduleOf(Ant ant) {
    return Schedule.evaluate(problem, assignmentOf(ant));
  }

  /** The nest in terms of tasks and machines, which mean the same to every release. */
  Checkpoint.Memory memoryOf(Nest nest) {
    int[] task = new int[terrain.size()];
    for (int place = 0; place < order.length; place++) {
      Arrays.fill(
          task, terrain.pairs.first()[place], terrain.pairs.first()[place + 1], order[place]);
    }
    List<int[]> elite = nest.elite.stream().map(this::assignmentOf).toList();
    int[] prices = new int[nest.taskPrices.length];
    for (int place = 0; place < prices.length; place++) {
      prices[order[place]] = nest.taskPrices[place];
    }
    return new Checkpoint.Memory(
        elite, task, terrain.pairs.machine(), nest.trail, nest.mood, prices);
  }

  /** {@code elite} is the memory's, evaluated. A pair that the memory lacks has no trail. */
  Nest nestOf(Checkpoint.Memory memory, List<Schedule> elite) {
    int[] placeOf = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      placeOf[order[place]] = place;
    }
    float[] trail = new float[terrain.size()];
    for (int i = 0; i < memory.trail().length; i++) {
      int pair = pairOf(placeOf[memory.task()[i]], memory.machine()[i]);
      if (pair >= 0) {
        trail[pair] = memory.trail()[i];
      }
    }
    int[] prices =
        terrain.method == Method.AUCTION && memory.taskPrices().length > 0
            ? Arrays.stream(order).map(task -> memory.taskPrices()[task]).toArray()
            : firstPrices();
    return new Nest(
        Nest.select(List.of(), elite.stream().map(this::antOf).toList()),
        trail,
        prices,
        memory.mood());
  }
}
