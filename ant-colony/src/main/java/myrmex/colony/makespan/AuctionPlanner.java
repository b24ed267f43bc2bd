package myrmex.colony.makespan;

import java.util.Arrays;
import java.util.List;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.makespan.Auction;
import myrmex.gpu.makespan.Generation;
import myrmex.gpu.makespan.Pairs;

/** Works out the {@link Auction} of one generation, from the prices and the gap that is left. */
final class AuctionPlanner {
  /** The costliest task starts at this price, which leaves it room to rise. */
  private static final int HIGHEST_FIRST_PRICE = Auction.HIGHEST_PRICE / 4;

  /**
   * A first price lies half way to the task's second machine, but at most so many typical costs.
   */
  private static final double MOST_LEAD = 3;

  /**
   * Under a trial makespan that is too high, machines hold spare tasks and prices collapse. So a
   * trial exceeds the bound by at most FIRST_REACH × mean task time × GROWTH_OF_REACH^generations.
   */
  private static final double FIRST_REACH = 0.12;

  private static final double GROWTH_OF_REACH = 1.2;

  /**
   * Bonuses and pulls are multiples of waste = (Σ task prices / machines) × the gap of the highest
   * trial to the linear programme. That gap counts up to this much.
   */
  private static final double MOST_WASTE = 0.01;

  private static final double LOW_BONUS = 0.3;
  private static final double HIGH_BONUS = 0.7;
  private static final double FULL_BIAS = 0.3;

  /** How many sweeps the bonus takes from low to high. */
  private static final double SWEEPS = 250;

  private static final double INCREMENT = 0.6;
  private static final double TRIAL_STEP = 0.12;

  private AuctionPlanner() {}

  /**
   * Each task's cost on its cheapest machine, plus part of the difference to its second cheapest.
   */
  static int[] firstPrices(ConstructionGraph graph) {
    Pairs pairs = graph.pairs();
    double[] price = new double[pairs.tasks()];
    for (int task = 0; task < price.length; task++) {
      double least = Double.MAX_VALUE;
      double second = Double.MAX_VALUE;
      for (int pair = pairs.first()[task]; pair < pairs.first()[task + 1]; pair++) {
        double cost = (double) graph.price()[pairs.machine()[pair]] * pairs.time()[pair];
        second = Math.min(second, Math.max(least, cost));
        least = Math.min(least, cost);
      }
      price[task] = least + Math.min((second - least) / 2, MOST_LEAD * graph.typicalCost());
    }
    return rescaled(price);
  }

  /** Averaging over the ants reduces the noise in their prices. */
  static int[] meanPrices(List<Ant> ants) {
    double[] sum = new double[ants.get(0).prices().length];
    for (Ant ant : ants) {
      Arrays.setAll(sum, task -> sum[task] + ant.prices()[task]);
    }
    return rescaled(sum);
  }

  /** Only the ratios of prices matter, and an auction lets their level drift. */
  private static int[] rescaled(double[] prices) {
    double scale = HIGHEST_FIRST_PRICE / Math.max(1, Arrays.stream(prices).max().orElseThrow());
    return Arrays.stream(prices).mapToInt(price -> (int) Math.max(1, price * scale)).toArray();
  }

  /** The ants look for a makespan under {@code best}, down to {@code lowest}. */
  static Auction of(
      ConstructionGraph graph, ColonyState colony, long lowest, long best, long steps) {
    Pairs pairs = graph.pairs();
    long unit = graph.objective().unit();
    double meanTask = (double) lowest * pairs.machines() / pairs.tasks();
    double reach =
        FIRST_REACH
            * meanTask
            * StrictMath.pow(GROWTH_OF_REACH, Math.min(200, colony.parameters().generations()));
    double toBeat =
        Math.min((double) Math.min(Pairs.LONGEST_TIME, best), lowest + reach + 2.0 * unit);
    long highest = Math.max(0, (long) toBeat / unit * unit - unit);
    double gap = Math.max(0, 1 - graph.objective().relaxedBound() / Math.max(1, toBeat));
    double worth = Arrays.stream(colony.taskPrices()).asDoubleStream().sum() / pairs.machines();
    double waste =
        worth * Math.min(MOST_WASTE, gap) * StrictMath.pow(0.5, colony.parameters().halvings());
    double fullBias =
        Math.min(Auction.HIGHEST_BONUS, FULL_BIAS * colony.parameters().intensity() * waste);
    int[] trailBias = new int[pairs.count()];
    Arrays.setAll(trailBias, pair -> (int) (fullBias * colony.pheromone()[pair]));
    return new Auction(
        colony.taskPrices(),
        trailBias,
        steps,
        new Auction.Trials(
            Math.min(highest, lowest / unit * unit), highest, unit, fraction(TRIAL_STEP)),
        new Auction.Bonus(
            bonus(LOW_BONUS * waste),
            bonus(HIGH_BONUS * waste),
            fraction(StrictMath.pow(HIGH_BONUS / LOW_BONUS, 1 / SWEEPS) - 1),
            fraction(INCREMENT)));
  }

  private static long bonus(double price) {
    return (long) (Math.max(1, Math.min(Auction.HIGHEST_BONUS, price)) * Generation.ONE);
  }

  private static int fraction(double share) {
    return (int) Math.ceil(share * Generation.ONE);
  }
}
