package myrmex.colony.rental;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.Indices;
import myrmex.colony.Mechanism;
import myrmex.colony.search.Pheromone;

/**
 * What the ants have learned: pheromone on each pair of a group of tasks and a type of VM, and then
 * a factor on each group's worth. Ants only read it, and it changes between generations.
 */
final class Trails {
  private static final float NEIGHBOUR = 0.5f;
  private static final double DEAREST = 20;

  private final Market market;
  private final int types;
  private final float[] level;
  private final float[] price;

  /** As {@link #stored} gave them. */
  Trails(Market market, float[] stored) {
    this.market = market;
    types = market.terms().types();
    int levels = market.groups() * types;
    level = Arrays.copyOf(stored, levels);
    price = Arrays.copyOfRange(stored, levels, levels + market.groups());
  }

  static Trails blank(Market market) {
    float[] stored = new float[length(market)];
    Arrays.fill(stored, Pheromone.BASE_LEVEL);
    Arrays.fill(stored, stored.length - market.groups(), stored.length, 1);
    return new Trails(market, stored);
  }

  static int length(Market market) {
    return market.groups() * (market.terms().types() + 1);
  }

  /** These, and after them the trails of another colony. */
  float[] stored(float[] more) {
    float[] all = Arrays.copyOf(level, level.length + price.length + more.length);
    System.arraycopy(price, 0, all, level.length, price.length);
    System.arraycopy(more, 0, all, level.length + price.length, more.length);
    return all;
  }

  static double limited(double factor) {
    return Math.max(1 / DEAREST, Math.min(DEAREST, factor));
  }

  double level(int group, int type) {
    return level[group * types + type];
  }

  double[] prices() {
    double[] prices = new double[price.length];
    Arrays.setAll(prices, group -> price[group]);
    return prices;
  }

  void keepPrices(double[] learned) {
    for (int group = 0; group < learned.length; group++) {
      price[group] = (float) learned[group];
    }
  }

  /** A type for the task. A level of ½ draws most, since good plans differ there. */
  int drawType(int task, SplittableRandom random) {
    int group = market.groupOf()[task];
    int drawn = 0;
    double sum = 0;
    for (int type = 0; type < types; type++) {
      if (market.terms().allows(task, type)) {
        double own = level(group, type);
        double weight = 0.1 + own * (1.2 - own);
        sum += weight;
        drawn = random.nextDouble() * sum < weight ? type : drawn;
      }
    }
    return drawn;
  }

  /** The updates after a generation, from each ant's best plan. */
  void learn(List<Plan> plans, Plan best) {
    if (!market.tactics().usesPheromone()) {
      return;
    }
    int[] byPrice = Indices.sortedBy(types, market.terms().problem()::priceOfType);
    int[] rank = Indices.sortedBy(types, place -> byPrice[place]);
    for (Plan plan : plans) {
      float[] shares = shares(plan);
      for (int pair = 0; pair < level.length; pair++) {
        if (shares[pair] > 0) {
          float share = shares[pair] / plans.size();
          level[pair] = Pheromone.visited(level[pair], share, 1);
          visitNeighbours(pair, share, byPrice, rank[pair % types]);
          if (market.tactics().uses(Mechanism.BIDIRECTIONAL) && plan.cost() > 0) {
            level[pair] = Pheromone.raised(level[pair], best.cost() / plan.cost());
          }
        }
      }
    }
    float[] shares = shares(best);
    Pheromone.evaporate(level);
    for (int pair = 0; pair < level.length; pair++) {
      level[pair] += shares[pair] * (Pheromone.reinforced(level[pair], 1) - level[pair]);
    }
  }

  /** A type's neighbours are the next cheaper and the next dearer. */
  private void visitNeighbours(int pair, float share, int[] byPrice, int rank) {
    for (int near = rank - 1; near <= rank + 1; near += 2) {
      if (near >= 0 && near < types && market.tactics().uses(Mechanism.NEIGHBOURS)) {
        int other = pair - pair % types + byPrice[near];
        level[other] = Pheromone.visited(level[other], share, NEIGHBOUR);
      }
    }
  }

  /** The share of each group's tasks that the plan has on each type. */
  private float[] shares(Plan plan) {
    float[] shares = new float[level.length];
    int[] size = new int[price.length];
    int[] groupOf = market.groupOf();
    for (int task = 0; task < groupOf.length; task++) {
      size[groupOf[task]]++;
      shares[
          groupOf[task] * types
              + market.terms().problem().typeOf(plan.timeline().machineOf(task))]++;
    }
    for (int pair = 0; pair < shares.length; pair++) {
      shares[pair] /= Math.max(1, size[pair / types]);
    }
    return shares;
  }
}
