package myrmex.colony.rental;

import java.io.Serializable;
import myrmex.colony.Mechanism;
import myrmex.colony.timeline.Tactics;
import org.jspecify.annotations.Nullable;

/**
 * What all ants of one search know.
 *
 * @param prices those that the ants see: the programme's, or else the list prices
 * @param bag null unless each VM can be planned on its own
 * @param groupOf tasks of one group share their pheromone
 */
record Market(
    Terms terms, Tactics tactics, AreaPrices prices, @Nullable Bag bag, int[] groupOf, int groups)
    implements Serializable {
  private static final int MOST_GROUPS = 1024;
  private static final int MOST_LEVELS = 1 << 18;

  static Market of(Terms terms, Tactics tactics, AreaPrices programme) {
    AreaPrices prices = tactics.uses(Mechanism.PRICES) ? programme : AreaPrices.listed(terms, 0.5);
    if (terms.isBag() && terms.types() <= Bag.MOST_TYPES) {
      Bag bag = new Bag(terms, prices);
      return new Market(terms, tactics, prices, bag, bag.groupOf, bag.groups());
    }
    int groups =
        Math.min(terms.tasks(), Math.max(1, Math.min(MOST_GROUPS, MOST_LEVELS / terms.types())));
    int[] order = Orders.byRank(terms);
    int[] groupOf = new int[order.length];
    for (int place = 0; place < order.length; place++) {
      groupOf[order[place]] = (int) ((long) place * groups / order.length);
    }
    return new Market(terms, tactics, prices, null, groupOf, groups);
  }

  /** Whether ants move tasks later. That can only pay where VMs wait, and waiting costs. */
  boolean goesBack() {
    return tactics.uses(Mechanism.BIDIRECTIONAL)
        && (!terms.isBag() || terms.workload().hasReleaseTimes())
        && (terms.period() > 0 || terms.workload().requests().canShare());
  }
}
