package myrmex.colony;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import it.unimi.dsi.fastutil.ints.Int2DoubleMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.gpu.Pairs;

/** Lays a problem out as a {@link Terrain}, and translates schedules between the two. */
final class Survey {
  private final Problem problem;

  /** The problem's task at each place in the ants' order. */
  private final int[] order;

  private final double timeScale;
  private final Terrain terrain;

  /** The terrain holds {@code start}, and no pair that takes longer than its makespan. */
  Survey(Problem problem, Prices prices, Schedule start, Set<Mechanism> mechanisms, long seed) {
    this.problem = problem;
    double[] seen = prices.ofEachType();
    if (!mechanisms.contains(Mechanism.PRICES)) {
      Arrays.fill(seen, 1);
    }
    double priceScale = Terrain.HIGHEST_PRICE / Arrays.stream(seen).max().orElseThrow();
    Arrays.setAll(seen, type -> seen[type] * priceScale);
    this.timeScale = Pairs.LONGEST_TIME / start.makespan();
    this.order = dearestFirst(new PricedTask(problem, seen, start.makespan()));

    Candidates candidates =
        new Candidates(problem, seen, prices.lowerBound(), start.makespan(), seed);
    int[] first = new int[order.length + 1];
    IntArrayList machines = new IntArrayList();
    IntArrayList times = new IntArrayList();
    DoubleArrayList reducedCosts = new DoubleArrayList();
    DoubleArrayList likelihoods = new DoubleArrayList();
    for (int place = 0; place < order.length; place++) {
      int task = order[place];
      for (Int2DoubleMap.Entry pair :
          candidates.of(task, start.machineOf(task)).int2DoubleEntrySet()) {
        machines.add(pair.getIntKey());
        times.add((int) scaled(problem.time(task, pair.getIntKey())));
        reducedCosts.add(candidates.reducedCost(pair.getIntKey()) * timeScale);
        likelihoods.add(pair.getDoubleValue());
      }
      first[place + 1] = machines.size();
    }
    Pairs pairs = new Pairs(problem.machines(), first, machines.toIntArray(), times.toIntArray());
    float[] reducedCost = floats(reducedCosts);
    this.terrain =
        new Terrain(
            pairs,
            reducedCost,
            floats(likelihoods),
            IntStream.range(0, problem.machines())
                .map(machine -> (int) Math.ceil(seen[problem.typeOf(machine)]))
                .toArray(),
            scaled(prices.lowerBound()),
            typicalCost(pairs, reducedCost),
            Neighbours.of(problem),
            mechanisms);
  }

  private static float[] floats(DoubleArrayList values) {
    float[] floats = new float[values.size()];
    for (int i = 0; i < floats.length; i++) {
      floats[i] = (float) values.getDouble(i);
    }
    return floats;
  }

  private int[] dearestFirst(PricedTask priced) {
    double[] key = new double[problem.tasks()];
    for (int task = 0; task < key.length; task++) {
      priced.load(task);
      key[task] = -priced.leastCost();
    }
    int[] tasks = IntStream.range(0, key.length).toArray();
    DoubleArrays.radixSortIndirect(tasks, key, true);
    return tasks;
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

  long scaled(double time) {
    return Math.round(time * timeScale);
  }

  int[] choiceOf(Schedule schedule) {
    Pairs pairs = terrain.pairs;
    int[] choice = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      int pair = pairs.first()[place];
      while (pairs.machine()[pair] != schedule.machineOf(order[place])) {
        pair++;
      }
      choice[place] = pair;
    }
    return choice;
  }

  /** The schedule that these pairs make, evaluated from the problem's own times. */
  Schedule scheduleOf(int[] choice) {
    int[] machineOf = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      machineOf[order[place]] = terrain.pairs.machine()[choice[place]];
    }
    return Schedule.evaluate(problem, machineOf);
  }
}
