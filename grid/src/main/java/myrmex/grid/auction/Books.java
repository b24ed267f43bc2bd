package myrmex.grid.auction;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import myrmex.grid.study.Measurement;
import org.apache.commons.math3.stat.StatUtils;

/** The accounts of one policy. They refuse a sale that breaks a rule of the market. */
final class Books {
  private final List<Lot> lots;
  final double[] spent;
  final double[] earned;
  private final double[] wins;
  private double welfare;
  private double optimum;
  private double distance;
  private long messages;
  private int rounds;

  Books(List<Lot> lots, int buyers) {
    this.lots = lots;
    earned = new double[lots.size()];
    spent = new double[buyers];
    wins = new double[buyers];
  }

  void enter(Markets.Round round, List<Buyer> buyers, Equilibrium best) {
    Set<Integer> sold = new HashSet<>();
    Set<Integer> served = new HashSet<>();
    for (Sale sale : round.sales()) {
      int number = sale.bid().buyer();
      Buyer buyer = buyers.get(number);
      double reserve = lots.get(sale.lot()).reserve();
      require(
          sold.add(sale.lot()) && served.add(number), sale, "has a lot or a buyer a second time");
      require(
          sale.price() <= Math.min(sale.bid().amount(), buyer.budget),
          sale,
          "costs more than the bid or the budget");
      require(sale.price() >= reserve, sale, "is below the reserve");
      spent[number] += sale.price();
      earned[sale.lot()] += sale.price();
      wins[number]++;
      welfare += buyer.values[sale.lot()] - reserve;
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

  /** Fairness is Jain's index of how often each buyer's place won. */
  Measurement measure(String policy) {
    double sales = StatUtils.sum(wins);
    return Measurement.of(policy)
        .with("welfare_to_optimum", optimum == 0 ? 1 : welfare / optimum)
        .with("revenue", StatUtils.sum(earned) / rounds)
        .with("fairness", sales * sales / (wins.length * StatUtils.sumSq(wins)))
        .with("messages", (double) messages / rounds)
        .with("price_distance", distance / rounds)
        .with("sold_share", sales / rounds / lots.size());
  }
}
