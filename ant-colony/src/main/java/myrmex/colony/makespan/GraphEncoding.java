package myrmex.colony.makespan;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.colony.Mechanism;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import myrmex.colony.lp.CostObjective;
import myrmex.colony.lp.Objective;
import myrmex.colony.lp.TaskCosts;
import myrmex.colony.lp.TimeGrid;
import myrmex.gpu.makespan.Pairs;

/**
 * Encodes a problem as a {@link ConstructionGraph}, and translates schedules and pheromone between
 * the two.
 */
final class GraphEncoding {
  /**
   * Times are rounded up, so that a schedule that meets the deadline in integers also does so in
   * real times. But with up to this many tasks a machine, exact fits matter and the error is small:
   * times are rounded down, and the rare schedule that turns out late is discarded.
   */
  private static final int FEW_TASKS = 64;

  private final Problem problem;

  /** The problem's task at each place in the graph. */
  private final int[] order;

  /**
   * Scaled time ÷ real time. One unit of the times' grid becomes a power of two, so that they stay
   * exact.
   */
  private final double timeScale;

  private final double scoreScale;
  private final ConstructionGraph graph;

  /** The graph holds every schedule of {@code known}, none of which is worse than the first. */
  GraphEncoding(
      Problem problem,
      Objective objective,
      List<Schedule> known,
      Set<Mechanism> mechanisms,
      boolean usesPheromone,
      long seed) {
    this.problem = problem;
    double cap = objective.cap(known.get(0));
    double[] prices = objective.prices().clone();
    if (!mechanisms.contains(Mechanism.PRICES)) {
      Arrays.setAll(
          prices, type -> objective instanceof CostObjective ? problem.priceOfType(type) : 1);
    }
    double priceScale = ConstructionGraph.HIGHEST_PRICE / Arrays.stream(prices).max().orElseThrow();
    Arrays.setAll(prices, type -> prices[type] * priceScale);
    TimeGrid grid =
        objective instanceof Objective.Makespan makespan ? makespan.dual().grid() : TimeGrid.NONE;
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
    LocalSearch localSearch = LocalSearch.of(problem, objective, mechanisms, usesPheromone);
    this.order = new TaskCosts(problem, prices, cap).costliestFirst();

    CandidateLists candidates =
        new CandidateLists(problem, prices, objective.horizon(), cap, localSearch, seed);
    boolean roundsDown =
        objective instanceof CostObjective && order.length <= FEW_TASKS * problem.machines();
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

    float[] reducedCost = floats(reducedCosts);
    int[] price = perMachine(type -> Math.ceil(prices[type]));

    ScaledObjective scaled;
    if (objective instanceof CostObjective cost) {
      double rateScale = rateScale();
      this.scoreScale = timeScale * rateScale;
      scaled =
          new ScaledObjective(
              Math.round(objective.bound() * scoreScale),
              objective.bound() * scoreScale,
              1,
              priceScale / rateScale / problem.machines(),
              (long) (cost.deadline() * timeScale),
              perMachine(type -> Math.rint(problem.priceOfType(type) * rateScale)),
              perMachine(type -> prices[type] - problem.priceOfType(type) * priceScale));
    } else {
      this.scoreScale = timeScale;
      double meanPrice = Arrays.stream(price).average().orElseThrow();
      scaled =
          new ScaledObjective(
              Math.round(objective.bound() * timeScale),
              ((Objective.Makespan) objective).dual().relaxedBound() * timeScale,
              onGrid ? (long) perUnit : 1,
              meanPrice,
              0,
              new int[0],
              new int[0]);
    }
    this.graph =
        new ConstructionGraph(
            first,
            machines.toIntArray(),
            times.toIntArray(),
            reducedCost,
            floats(likelihoods),
            price,
            scaled,
            typicalCost(reducedCost),
            Neighbours.of(problem),
            mechanisms,
            localSearch);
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
  private double typicalCost(float[] reducedCost) {
    float[] sorted = reducedCost.clone();
    Arrays.sort(sorted);
    return sorted[(int) Math.min(sorted.length - 1, problem.tasks() + 3L * problem.machines())];
  }

  ConstructionGraph graph() {
    return graph;
  }

  /** How many units of score one unit of the objective's value is. */
  double scoreScale() {
    return scoreScale;
  }

  long scoreOf(double value) {
    return Math.round(value * scoreScale);
  }

  private int[] firstPrices() {
    return graph.localSearch() == LocalSearch.AUCTION
        ? AuctionPlanner.firstPrices(graph)
        : new int[0];
  }

  /**
   * The state that a search starts in. The completion times of {@code seed} shape the pheromone.
   */
  ColonyState initialState(Schedule start, Schedule seed) {
    double[] completion =
        IntStream.range(0, problem.machines()).mapToDouble(j -> seed.load(j) * timeScale).toArray();
    int[] seedMachine = Arrays.stream(order).map(seed::machineOf).toArray();
    return new ColonyState(
        List.of(encode(start)),
        PheromoneMatrix.initial(graph, completion, seedMachine),
        firstPrices(),
        AdaptiveParameters.INITIAL);
  }

  private ScoredSchedule encode(Schedule schedule) {
    int[] choice = new int[order.length];
    Arrays.setAll(choice, place -> pairOf(place, schedule.machineOf(order[place])));
    return new ScoredSchedule(graph.objective().score(graph.pairs().loads(choice)), choice);
  }

  /** -1 if the machine is no candidate for the task at this place. */
  private int pairOf(int place, int machine) {
    for (int pair = graph.first()[place]; pair < graph.first()[place + 1]; pair++) {
      if (graph.machine()[pair] == machine) {
        return pair;
      }
    }
    return -1;
  }

  private int[] assignmentOf(ScoredSchedule schedule) {
    int[] machineOf = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      machineOf[order[place]] = graph.machine()[schedule.choice()[place]];
    }
    return machineOf;
  }

  /** Evaluates the schedule from the problem's own times. */
  Schedule decode(ScoredSchedule schedule) {
    return Schedule.evaluate(problem, assignmentOf(schedule));
  }

  /** The state in terms of tasks and machines, which mean the same to every release. */
  Snapshot.Memory memoryOf(ColonyState colony) {
    int[] task = new int[graph.size()];
    for (int place = 0; place < order.length; place++) {
      Arrays.fill(task, graph.first()[place], graph.first()[place + 1], order[place]);
    }
    List<int[]> elite = colony.elite().stream().map(this::assignmentOf).toList();
    int[] prices = new int[colony.taskPrices().length];
    for (int place = 0; place < prices.length; place++) {
      prices[order[place]] = colony.taskPrices()[place];
    }
    return new Snapshot.Memory(
        elite, task, graph.machine(), colony.pheromone(), colony.parameters(), prices);
  }

  /** {@code elite} is the memory's, evaluated. A pair that the memory lacks has no pheromone. */
  ColonyState stateOf(Snapshot.Memory memory, List<Schedule> elite) {
    int[] placeOf = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      placeOf[order[place]] = place;
    }
    float[] pheromone = new float[graph.size()];
    for (int i = 0; i < memory.pheromone().length; i++) {
      int pair = pairOf(placeOf[memory.task()[i]], memory.machine()[i]);
      if (pair >= 0) {
        pheromone[pair] = memory.pheromone()[i];
      }
    }
    int[] prices =
        graph.localSearch() == LocalSearch.AUCTION && memory.taskPrices().length > 0
            ? Arrays.stream(order).map(task -> memory.taskPrices()[task]).toArray()
            : firstPrices();
    return new ColonyState(
        ColonyState.select(List.of(), elite.stream().map(this::encode).toList()),
        pheromone,
        prices,
        memory.parameters());
  }
}
