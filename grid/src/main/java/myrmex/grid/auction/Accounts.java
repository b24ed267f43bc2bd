package myrmex.grid.auction;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import myrmex.grid.study.Measurement;
import org.apache.commons.math3.stat.StatUtils;

/** The totals of one mechanism. A sale that breaks a rule of the market throws. */
final class Accounts {
  private final List<Lot> lots;
  final double[] spent;
  final double[] earned;
  private final double[] wins;
  private double welfare;
  private double optimum;
  private double distance;
  private long messages;
  private int rounds;

  Accounts(List<Lot> lots, int buyers) {
    this.lots = lots;
    earned = new double[lots.size()];
    spent = new double[buyers];
    wins = new double[buyers];
  }

  void add(Mechanism.Round round, List<Buyer> buyers, Equilibrium best) {
    Set<Integer> sold = new HashSet<>();
    Set<Integer> served = new HashSet<>();
    for (Sale sale : round.sales()) {
      int number = sale.bid().buyer();
      Buyer buyer = buyers.get(number);
      double reserve = lots.get(sale.lot()).reserve();
      require(
          sold.add(sale.lot()) && served.add(number), sale, "has a lot or a buyer a second time");
      require(
          sale.price() <= Math.min(sale.bid().amount(), buyer.budget()),
          sale,
          "costs more than the bid or the budget");
      require(sale.price() >= reserve, sale, "is below the reserve");
      spent[number] += sale.price();
      earned[sale.lot()] += sale.price();
      wins[number]++;
      welfare += buyer.values()[sale.lot()] - reserve;
    }
    optimum += best.welfare;
    distance += best.distanceOf(round.asks());
    messages += round.messages();
    rounds++;
  }

  private static void require(boolean holds, Sale sale, String otherwise) {
    if (!holds) {
      throw new IllegalStateException("the market is wrong: " + sale + " " + otherwise);
    }
  }

  /** Revenue, messages and the distance of the prices are means over the rounds. */
  Measurement measure(String policy) {
    double sales = StatUtils.sum(wins);
    return Measurement.of(policy)
        .with(AuctionMetric.WELFARE_TO_OPTIMUM, optimum == 0 ? 1 : welfare / optimum)
        .with(AuctionMetric.REVENUE, StatUtils.sum(earned) / rounds)
        .with(AuctionMetric.FAIRNESS, sales * sales / (wins.length * StatUtils.sumSq(wins)))
        .with(AuctionMetric.MESSAGES, (double) messages / rounds)
        .with(AuctionMetric.PRICE_DISTANCE, distance / rounds)
        .with(AuctionMetric.SOLD_SHARE, sales / rounds / lots.size());
  }
}
