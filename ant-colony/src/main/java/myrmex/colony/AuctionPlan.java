package myrmex.colony;

import java.util.Arrays;
import java.util.List;
import myrmex.gpu.ant.Ant;
import myrmex.gpu.makespan.Auction;
import myrmex.gpu.makespan.Generation;
import myrmex.gpu.makespan.Pairs;

/** Works out the {@link Auction} of one generation, from the prices and the gap that is left. */
final class AuctionPlan {
  /** The dearest task starts at this price, which leaves it room to rise. */
  private static final int DEAREST = Auction.HIGHEST_PRICE / 4;

  /**
   * A first price lies half way to the task's second machine, but at most so many typical costs.
   */
  private static final double MOST_LEAD = 3;

  /**
   * Under a loose trial machines hold spare tasks, and prices collapse. So however poor the best
   * schedule, trials reach only this share of a mean task above the bound, times a growth for each
   * generation.
   */
  private static final double FIRST_REACH = 0.12;

  private static final double GROWTH_OF_REACH = 1.2;

  /**
   * The unit of bonuses and pulls is the worth that a machine wastes at the highest trial, against
   * the linear programme, up to this share of its worth.
   */
  private static final double MOST_WASTE = 0.01;

  private static final double LOW_BONUS = 0.3;
  private static final double HIGH_BONUS = 0.7;
  private static final double FULL_PULL = 0.3;

  /** How many sweeps the bonus takes from low to high. */
  private static final double SWEEPS = 250;

  private static final double INCREMENT = 0.6;
  private static final double AMBITION = 0.12;

  private AuctionPlan() {}

  /** What tasks cost on their cheapest machines, and a part of what those save them. */
  static int[] firstPrices(Terrain terrain) {
    Pairs pairs = terrain.pairs;
    double[] price = new double[pairs.tasks()];
    for (int task = 0; task < price.length; task++) {
      double least = Double.MAX_VALUE;
      double second = Double.MAX_VALUE;
      for (int pair = pairs.first()[task]; pair < pairs.first()[task + 1]; pair++) {
        double cost = (double) terrain.price[pairs.machine()[pair]] * pairs.time()[pair];
        second = Math.min(second, Math.max(least, cost));
        least = Math.min(least, cost);
      }
      price[task] = least + Math.min((second - least) / 2, MOST_LEAD * terrain.typicalCost);
    }
    return rescaled(price);
  }

  /** The mean of the ants' prices has less of the noise of each one's walk. */
  static int[] meanPrices(List<Ant> ants) {
    double[] sum = new double[ants.get(0).prices().length];
    for (Ant ant : ants) {
      Arrays.setAll(sum, task -> sum[task] + ant.prices()[task]);
    }
    return rescaled(sum);
  }

  /** Only the ratios of prices matter, and an auction lets their level drift. */
  private static int[] rescaled(double[] prices) {
    double scale = DEAREST / Math.max(1, Arrays.stream(prices).max().orElseThrow());
    return Arrays.stream(prices).mapToInt(price -> (int) Math.max(1, price * scale)).toArray();
  }

  /** The ants look for a makespan under {@code best}, down to {@code lowest}. */
  static Auction of(Terrain terrain, Nest nest, long lowest, long best, long steps) {
    Pairs pairs = terrain.pairs;
    long unit = terrain.aim.unit();
    double meanTask = (double) lowest * pairs.machines() / pairs.tasks();
    double reach =
        FIRST_REACH
            * meanTask
            * StrictMath.pow(GROWTH_OF_REACH, Math.min(200, nest.mood.generations()));
    double toBeat =
        Math.min((double) Math.min(Pairs.LONGEST_TIME, best), lowest + reach + 2.0 * unit);
    long highest = Math.max(0, (long) toBeat / unit * unit - unit);
    double gap = Math.max(0, 1 - terrain.aim.relaxedBound() / Math.max(1, toBeat));
    double worth = Arrays.stream(nest.taskPrices).asDoubleStream().sum() / pairs.machines();
    double waste = worth * Math.min(MOST_WASTE, gap) * StrictMath.pow(0.5, nest.mood.caution());
    double fullPull = Math.min(Auction.HIGHEST_BONUS, FULL_PULL * nest.mood.ambition() * waste);
    int[] pull = new int[pairs.count()];
    Arrays.setAll(pull, pair -> (int) (fullPull * nest.trail[pair]));
    return new Auction(
        nest.taskPrices,
        pull,
        steps,
        new Auction.Trials(
            Math.min(highest, lowest / unit * unit), highest, unit, fraction(AMBITION)),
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
