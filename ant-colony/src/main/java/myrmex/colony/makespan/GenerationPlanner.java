package myrmex.colony.makespan;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.Mechanism;
import myrmex.gpu.makespan.Auction;
import myrmex.gpu.makespan.Generation;
import myrmex.gpu.makespan.Generation.Annealing;
import myrmex.gpu.makespan.Generation.Construction;
import myrmex.gpu.makespan.Generation.Costs;
import myrmex.gpu.makespan.Pairs;

/**
 * Works out the kernel's parameters for one generation of ants. Every setting follows from the
 * instance's own statistics and from the gap that is left.
 */
final class GenerationPlanner {
  /**
   * Costs are scaled so that the unit of temperature is about 2 to this power, which avoids both
   * overflow and coarse rounding.
   */
  private static final int UNIT_BITS = 10;

  private static final int HIGHEST_COST = 1 << 29;
  private static final int PHEROMONE_LEVELS = 256;
  private static final int SWEEPS = 256;

  /** How many ants an auction returns. Their prices are averaged. */
  private static final int KEPT_BIDDERS = 16;

  /** Where machines tie and reduced costs vanish, the unit is this share of the priced gap. */
  private static final double UNIT_OF_GAP = 0.02;

  /**
   * A gap counts up to this share of the bound. A wider one comes from a poor schedule, and says
   * nothing about the scale of the instance.
   */
  private static final double WIDEST_GAP = 0.01;

  /**
   * Temperatures in units: where annealing starts, early and late in a search, and where it ends.
   */
  private static final double HOT_EARLY = 5;

  private static final double HOT_LATE = 3;
  private static final double COLD = 0.5;
  private static final double FORWARD_TEMPERATURE = 1;

  /** A guided ant decides this many tasks for each machine anew, but no more than this share. */
  private static final double REDONE_PER_MACHINE = 8;

  private static final double REDONE_BEFORE_AUCTION = 3;

  private static final double MOST_REDONE = 0.2;

  /**
   * The surcharge on a machine's overload, as a multiple of its price: the start of an elastic one,
   * and a fixed one.
   */
  private static final double FIRST_SURCHARGE = 0.3;

  private static final double FIXED_SURCHARGE = 2;
  private static final double SURCHARGE_PER_HALVING = 1.4;

  /** The logarithm of how far a surcharge would rise, or fall, over a whole annealing. */
  private static final double RISE = 6;

  private static final double FALL = 1;

  /** A deadline is a hard limit, which all machines must keep at the same moment. */
  private static final double DEADLINE_RISE = 12;

  private static final double DEADLINE_FALL = 0;
  private static final double FILL_REWARD = 0.2;

  /** Overload has to cost something even where time is free: this share of the mean price. */
  private static final double LOWEST_PRICE = 0.25;

  private final ConstructionGraph graph;
  private final float[] pheromone;
  private final List<ScoredSchedule> guides;
  private final AdaptiveParameters parameters;
  private final long bound;
  private final double progress;
  private final double meanPrice;
  private final double gap;
  private final double surchargeFactor;
  private final int costShift;

  /** The unit of temperature, in units of scaled cost. */
  private final double unit;

  /** {@code progress} is how far the whole search has come, from 0 to 1. */
  GenerationPlanner(
      ConstructionGraph graph,
      ColonyState colony,
      List<ScoredSchedule> guides,
      long bound,
      double progress) {
    this.bound = bound;
    this.parameters = colony.parameters();
    this.surchargeFactor =
        StrictMath.pow(SURCHARGE_PER_HALVING, Math.max(0, parameters.halvings()));
    this.graph = graph;
    this.pheromone = colony.pheromone();
    this.guides = guides;
    this.progress = progress;
    this.meanPrice = Arrays.stream(graph.price()).average().orElseThrow();
    this.gap = (double) Math.max(1, colony.best().score() - bound);
    double pricedGap = Math.min(gap, WIDEST_GAP * bound) * graph.objective().wastePerScore();
    double energy =
        Math.max(graph.typicalCost(), UNIT_OF_GAP * pricedGap)
            * StrictMath.pow(0.5, parameters.halvings());
    energy = Math.min(energy, (double) ConstructionGraph.HIGHEST_PRICE * Pairs.LONGEST_TIME);
    this.costShift = Math.max(0, Math.getExponent(energy) - UNIT_BITS);
    this.unit = Math.scalb(energy, -costShift);
  }

  Generation generation(long seed, int ants, Auction auction) {
    return new Generation(
        seed, ants, Math.min(ants, KEPT_BIDDERS), construction(), costs(1), auction);
  }

  Generation generation(long seed, int ants, long steps, Proposals proposals) {
    int sweep = (int) Math.min(1 << 30, Math.max(4L * graph.machines(), steps / SWEEPS));
    double sweeps = Math.max(1, steps / (double) sweep);
    return new Generation(
        seed,
        ants,
        Math.min(ants, ColonyState.ELITE_SIZE),
        construction(),
        costs(sweeps),
        annealing(proposals, steps, sweep, sweeps));
  }

  /**
   * A bias of T log(pheromone) makes the forward ant choose in proportion to pheromone × exp(-cost
   * / T).
   */
  private Construction construction() {
    boolean guided = parameters.generations() > 0 || graph.objective().isCost();
    double temperature = unit * FORWARD_TEMPERATURE;
    int[] biasAt =
        IntStream.rangeClosed(0, PHEROMONE_LEVELS)
            .map(level -> (int) (temperature * StrictMath.log1p(level)))
            .toArray();
    int[] trailBias = new int[pheromone.length];
    Arrays.setAll(trailBias, pair -> biasAt[(int) (pheromone[pair] * PHEROMONE_LEVELS)]);
    double perMachine =
        graph.localSearch() == LocalSearch.AUCTION ? REDONE_BEFORE_AUCTION : REDONE_PER_MACHINE;
    double redone = perMachine * graph.machines() / graph.tasks();
    return new Construction(
        guides.stream().map(ScoredSchedule::choice).toList(),
        fixed(!guided ? 1 : graph.usesPheromone() ? Math.min(MOST_REDONE, redone) : 0),
        trailBias,
        fixed(temperature),
        graph.uses(Mechanism.BIDIRECTIONAL) && (graph.usesPheromone() || !guided));
  }

  private Costs costs(double sweeps) {
    ScaledObjective objective = graph.objective();
    boolean elastic = graph.uses(Mechanism.PRICES);
    double inPrices = elastic ? FIRST_SURCHARGE * surchargeFactor : FIXED_SURCHARGE;
    int[] surcharge = new int[graph.price().length];
    Arrays.setAll(
        surcharge,
        j ->
            (int)
                Math.ceil(
                    Math.max(graph.price()[j], LOWEST_PRICE * meanPrice) * inPrices
                        + fillReward(j)));
    long target =
        objective.isCost()
            ? objective.deadline()
            : bound + (long) (gap * (1 - parameters.intensity()));
    int rise = fixed(Math.min(0.5, (objective.isCost() ? DEADLINE_RISE : RISE) / sweeps));
    int fall = fixed(Math.min(0.1, (objective.isCost() ? DEADLINE_FALL : FALL) / sweeps));
    return new Costs(
        pairCosts(),
        costShift,
        target,
        surcharge,
        elastic ? rise : 0,
        elastic ? fall : 0,
        objective.rate());
  }

  /**
   * Under a deadline, time left idle on a cheap machine is money lost, so filling it is rewarded.
   */
  private double fillReward(int machine) {
    return graph.objective().isCost()
        ? FILL_REWARD / surchargeFactor * graph.objective().markUp()[machine]
        : 0;
  }

  /** Each task's cheapest pair costs 0. */
  private int[] pairCosts() {
    int[] first = graph.first();
    int[] cost = new int[pheromone.length];
    double scale = Math.scalb(1.0, -costShift);
    for (int task = 0; task < first.length - 1; task++) {
      double least = Double.POSITIVE_INFINITY;
      for (int pair = first[task]; pair < first[task + 1]; pair++) {
        least = Math.min(least, energy(pair));
      }
      for (int pair = first[task]; pair < first[task + 1]; pair++) {
        cost[pair] = (int) Math.min(HIGHEST_COST, (energy(pair) - least) * scale);
      }
    }
    return cost;
  }

  private double energy(int pair) {
    return graph.reducedCost()[pair] - fillReward(graph.machine()[pair]) * graph.time()[pair];
  }

  private Annealing annealing(Proposals proposals, long steps, int sweep, double sweeps) {
    double hot = HOT_EARLY * StrictMath.pow(HOT_LATE / HOT_EARLY, progress);
    return new Annealing(
        proposals.pairs(),
        proposals.first(),
        steps,
        sweep,
        fixed(hot * unit),
        (int) (StrictMath.pow(COLD / hot, 1 / sweeps) * (1 << 30)));
  }

  private static int fixed(double value) {
    return (int) Math.ceil(value * Generation.ONE);
  }
}
