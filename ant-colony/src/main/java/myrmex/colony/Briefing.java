package myrmex.colony;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.makespan.Auction;
import myrmex.gpu.makespan.Generation;
import myrmex.gpu.makespan.Generation.Annealing;
import myrmex.gpu.makespan.Generation.Construction;
import myrmex.gpu.makespan.Generation.Market;
import myrmex.gpu.makespan.Pairs;

/**
 * Turns the state of an island into the integers that a generation of ants works with. Every
 * setting follows from the instance's own statistics and from the gap that is left.
 */
final class Briefing {
  /**
   * The unit of temperature is about 2 to this power in units of cost, which leaves room both ways.
   */
  private static final int UNIT_BITS = 10;

  private static final int DEAREST = 1 << 29;
  private static final int TRAIL_LEVELS = 256;
  private static final int SWEEPS = 256;

  /** How many ants an auction returns. Their prices are averaged. */
  private static final int KEPT_BIDDERS = 16;

  /** Where machines tie and reduced costs vanish, the unit is this share of the priced gap. */
  private static final double UNIT_OF_GAP = 0.02;

  /** A gap above this share of the bound says more about the schedule than about the instance. */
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

  /** Surcharges, in prices: where an elastic one starts, and what a fixed one is. */
  private static final double FIRST_SURCHARGE = 0.3;

  private static final double FIXED_SURCHARGE = 2;
  private static final double CAUTIOUS_SURCHARGE = 1.4;

  /** The logarithm of how far a surcharge would rise, or fall, over a whole annealing. */
  private static final double RISE = 6;

  private static final double FALL = 1;

  /** A deadline is a hard limit, which all machines must keep at the same moment. */
  private static final double DEADLINE_RISE = 12;

  private static final double DEADLINE_FALL = 0;
  private static final double FILL_REWARD = 0.2;

  /** Overload has to cost something even where time is free: this share of the mean price. */
  private static final double LOWEST_PRICE = 0.25;

  private final Terrain terrain;
  private final float[] trail;
  private final List<Ant> guides;
  private final Mood mood;
  private final long bound;
  private final double progress;
  private final double meanPrice;
  private final double gap;
  private final double strictness;
  private final int costShift;

  /** The scale of the energy that matters now, in units of cost. */
  private final double unit;

  /** {@code progress} is how far the whole search has come, from 0 to 1. */
  Briefing(
      Terrain terrain,
      float[] trail,
      List<Ant> guides,
      long best,
      Mood mood,
      long bound,
      double progress) {
    this.bound = bound;
    this.mood = mood;
    this.strictness = StrictMath.pow(CAUTIOUS_SURCHARGE, Math.max(0, mood.caution()));
    this.terrain = terrain;
    this.trail = trail;
    this.guides = guides;
    this.progress = progress;
    this.meanPrice = Arrays.stream(terrain.price).average().orElseThrow();
    this.gap = (double) Math.max(1, best - bound);
    double pricedGap = Math.min(gap, WIDEST_GAP * bound) * terrain.aim.wastePerScore();
    double energy =
        Math.max(terrain.typicalCost, UNIT_OF_GAP * pricedGap)
            * StrictMath.pow(0.5, mood.caution());
    energy = Math.min(energy, (double) Terrain.HIGHEST_PRICE * Pairs.LONGEST_TIME);
    this.costShift = Math.max(0, Math.getExponent(energy) - UNIT_BITS);
    this.unit = Math.scalb(energy, -costShift);
  }

  Generation generation(long seed, int ants, Auction auction) {
    return new Generation(
        seed, ants, Math.min(ants, KEPT_BIDDERS), construction(), market(1), auction);
  }

  Generation generation(long seed, int ants, long steps, Proposals proposals) {
    int sweep = (int) Math.min(1 << 30, Math.max(4L * terrain.pairs.machines(), steps / SWEEPS));
    double sweeps = Math.max(1, steps / (double) sweep);
    return new Generation(
        seed,
        ants,
        Math.min(ants, Nest.ELITE),
        construction(),
        market(sweeps),
        annealing(proposals, steps, sweep, sweeps));
  }

  /**
   * A pull of T log(trail) makes the forward ant choose in proportion to trail × exp(-cost / T).
   */
  private Construction construction() {
    boolean guided = mood.generations() > 0 || terrain.aim.isCost();
    double temperature = unit * FORWARD_TEMPERATURE;
    int[] pullAt =
        IntStream.rangeClosed(0, TRAIL_LEVELS)
            .map(level -> (int) (temperature * StrictMath.log1p(level)))
            .toArray();
    int[] pull = new int[trail.length];
    Arrays.setAll(pull, pair -> pullAt[(int) (trail[pair] * TRAIL_LEVELS)]);
    double perMachine =
        terrain.method == Method.AUCTION ? REDONE_BEFORE_AUCTION : REDONE_PER_MACHINE;
    double redone = perMachine * terrain.pairs.machines() / terrain.pairs.tasks();
    return new Construction(
        guides.stream().map(Ant::choice).toList(),
        fixed(!guided ? 1 : terrain.learns() ? Math.min(MOST_REDONE, redone) : 0),
        pull,
        fixed(temperature),
        terrain.uses(Mechanism.BIDIRECTIONAL) && (terrain.learns() || !guided));
  }

  private Market market(double sweeps) {
    Aim aim = terrain.aim;
    boolean elastic = terrain.uses(Mechanism.PRICES);
    double inPrices = elastic ? FIRST_SURCHARGE * strictness : FIXED_SURCHARGE;
    int[] surcharge = new int[terrain.price.length];
    Arrays.setAll(
        surcharge,
        j ->
            (int)
                Math.ceil(
                    Math.max(terrain.price[j], LOWEST_PRICE * meanPrice) * inPrices
                        + fillReward(j)));
    long target = aim.isCost() ? aim.deadline() : bound + (long) (gap * (1 - mood.ambition()));
    int rise = fixed(Math.min(0.5, (aim.isCost() ? DEADLINE_RISE : RISE) / sweeps));
    int fall = fixed(Math.min(0.1, (aim.isCost() ? DEADLINE_FALL : FALL) / sweeps));
    return new Market(
        costs(), costShift, target, surcharge, elastic ? rise : 0, elastic ? fall : 0, aim.rate());
  }

  /**
   * Under a deadline, time left idle on a cheap machine is money lost, so filling it is rewarded.
   */
  private double fillReward(int machine) {
    return terrain.aim.isCost() ? FILL_REWARD / strictness * terrain.aim.markUp()[machine] : 0;
  }

  /** Each task's cheapest pair costs 0. */
  private int[] costs() {
    int[] first = terrain.pairs.first();
    int[] cost = new int[trail.length];
    double scale = Math.scalb(1.0, -costShift);
    for (int task = 0; task < first.length - 1; task++) {
      double least = Double.POSITIVE_INFINITY;
      for (int pair = first[task]; pair < first[task + 1]; pair++) {
        least = Math.min(least, energy(pair));
      }
      for (int pair = first[task]; pair < first[task + 1]; pair++) {
        cost[pair] = (int) Math.min(DEAREST, (energy(pair) - least) * scale);
      }
    }
    return cost;
  }

  private double energy(int pair) {
    return terrain.reducedCost[pair]
        - fillReward(terrain.pairs.machine()[pair]) * terrain.pairs.time()[pair];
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
