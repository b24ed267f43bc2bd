package myrmex.colony;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.gpu.Ant;
import myrmex.gpu.Generation;
import myrmex.gpu.Generation.Annealing;
import myrmex.gpu.Generation.Construction;
import myrmex.gpu.Generation.Market;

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

  private static final double MOST_REDONE = 0.2;

  /** Surcharges, in prices: where an elastic one starts, and what a fixed one is. */
  private static final double FIRST_SURCHARGE = 0.3;

  private static final double FIXED_SURCHARGE = 2;
  private static final double RISE = 0.02;
  private static final double FALL = 0.003;

  /** Overload has to cost something even where time is free: this share of the mean price. */
  private static final double LOWEST_PRICE = 0.25;

  private final Terrain terrain;
  private final float[] trail;
  private final List<Ant> elite;
  private final double progress;
  private final double meanPrice;
  private final double gap;
  private final int costShift;

  /** The scale of the energy that matters now, in units of cost. */
  private final double unit;

  /** {@code progress} is how far the whole search has come, from 0 to 1. */
  Briefing(Terrain terrain, float[] trail, List<Ant> elite, double progress) {
    this.terrain = terrain;
    this.trail = trail;
    this.elite = elite;
    this.progress = progress;
    this.meanPrice = Arrays.stream(terrain.price).average().orElseThrow();
    this.gap = (double) Math.max(1, elite.get(0).makespan() - terrain.bound);
    double pricedGap = Math.min(gap, WIDEST_GAP * terrain.bound) * meanPrice;
    double energy = Math.max(terrain.typicalCost, UNIT_OF_GAP * pricedGap);
    this.costShift = Math.max(0, Math.getExponent(energy) - UNIT_BITS);
    this.unit = Math.scalb(energy, -costShift);
  }

  /**
   * The orders for a generation.
   *
   * @param ambition the share of the gap that the ants set out to close
   * @param guided whether the elite is good enough to be followed
   */
  Generation generation(
      long seed, int ants, long steps, Proposals proposals, double ambition, boolean guided) {
    return new Generation(
        seed,
        ants,
        Math.min(ants, Nest.ELITE),
        construction(guided),
        market(ambition),
        annealing(proposals, steps));
  }

  /**
   * A pull of T log(trail) makes the forward ant choose in proportion to trail × exp(-cost / T).
   */
  private Construction construction(boolean guided) {
    double temperature = unit * FORWARD_TEMPERATURE;
    int[] pullAt =
        IntStream.rangeClosed(0, TRAIL_LEVELS)
            .map(level -> (int) (temperature * StrictMath.log1p(level)))
            .toArray();
    int[] pull = new int[trail.length];
    Arrays.setAll(pull, pair -> pullAt[(int) (trail[pair] * TRAIL_LEVELS)]);
    double redone = REDONE_PER_MACHINE * terrain.pairs.machines() / terrain.pairs.tasks();
    return new Construction(
        elite.stream().map(Ant::choice).toList(),
        fixed(guided ? Math.min(MOST_REDONE, redone) : 1),
        pull,
        fixed(temperature),
        terrain.uses(Mechanism.BIDIRECTIONAL));
  }

  private Market market(double ambition) {
    int[] cost = new int[trail.length];
    double scale = Math.scalb(1.0, -costShift);
    Arrays.setAll(cost, pair -> (int) Math.min(DEAREST, terrain.reducedCost[pair] * scale));
    boolean elastic = terrain.uses(Mechanism.PRICES);
    double inPrices = elastic ? FIRST_SURCHARGE : FIXED_SURCHARGE;
    int[] surcharge =
        Arrays.stream(terrain.price)
            .map(price -> (int) Math.ceil(Math.max(price, LOWEST_PRICE * meanPrice) * inPrices))
            .toArray();
    long target = terrain.bound + (long) (gap * (1 - ambition));
    return new Market(
        cost, costShift, target, surcharge, elastic ? fixed(RISE) : 0, elastic ? fixed(FALL) : 0);
  }

  private Annealing annealing(Proposals proposals, long steps) {
    int sweep = (int) Math.min(1 << 30, Math.max(4L * terrain.pairs.machines(), steps / SWEEPS));
    double hot = HOT_EARLY * StrictMath.pow(HOT_LATE / HOT_EARLY, progress);
    double sweeps = Math.max(1, steps / (double) sweep);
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
