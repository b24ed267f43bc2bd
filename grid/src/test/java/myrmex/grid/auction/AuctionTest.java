package myrmex.grid.auction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.grid.demand.JobLog;
import myrmex.grid.sim.Draws;
import myrmex.grid.sim.Simulation;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Scenarios;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.matching.MaximumWeightBipartiteMatching;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;
import org.junit.jupiter.api.Test;

class AuctionTest {
  private static Scenario scenario(String... rows) {
    return Scenarios.of("auction", AuctionStudy.SETTINGS, rows);
  }

  private static Population small(long seed, double budgetShare) {
    Draws draws = new Draws(seed, "test", 0);
    Population population =
        new Population(
            scenario(
                "resources," + (1 + draws.below(8)),
                "markets,2",
                "markets_reached," + (1 + draws.below(2))),
            JobLog.SYNTHETIC,
            seed);
    population.enter(1 + draws.below(10), 1, budgetShare, new Simulation());
    return population;
  }

  /** What buyer 0 gains with this bid; one under the asking price is no bid. */
  private static double gain(
      double value, double bid, double ask, List<Bid> others, boolean secondPrice) {
    if (bid < ask) {
      return 0;
    }
    List<Bid> bids = Stream.concat(Stream.of(new Bid(0, bid)), others.stream()).toList();
    Sale sale = secondPrice ? Sale.atSecondPrice(0, ask, bids) : Sale.atFirstPrice(0, bids);
    return sale.bid().buyer() == 0 ? value - sale.price() : 0;
  }

  @Property(seed = "1", tries = 1000)
  void withinOneAuctionNoBidDoesBetterThanTheTrueValue(
      @ForAll @IntRange(max = 10) int value,
      @ForAll @IntRange(max = 12) int bid,
      @ForAll @IntRange(max = 5) int ask,
      @ForAll long seed) {
    Draws draws = new Draws(seed, "test", 0);
    List<Bid> others =
        IntStream.range(1, 1 + draws.below(4))
            .mapToObj(buyer -> new Bid(buyer, ask + draws.below(7)))
            .toList();

    assertThat(gain(value, value, ask, others, true))
        .isGreaterThanOrEqualTo(gain(value, bid, ask, others, true));
  }

  @Test
  void atFirstPriceALowerBidDoes() {
    assertThat(gain(9, 5, 1, List.of(new Bid(1, 4)), false))
        .isGreaterThan(gain(9, 9, 1, List.of(new Bid(1, 4)), false));
  }

  @Property(seed = "2", tries = 200)
  void noOnePaysMoreThanBidOrBudgetNothingIsSoldTwiceAndMoneyIsConserved(
      @ForAll long seed, @ForAll @IntRange(max = 3) int policy) {
    Population population = small(seed, 0.7);
    List<Buyer> buyers = population.buyers();
    Markets markets =
        policy < 2
            ? new Auctions(population.lots, policy == 0, scenario())
            : new PostedPrices(population.lots, policy - 2, new Draws(seed, "order", 0));
    Books books = new Books(population.lots, buyers.size());
    double paid = 0;
    for (int number = 0; number < 5; number++) {
      Markets.Round round = markets.sell(buyers);
      assertThat(round.sales()).extracting(Sale::lot).doesNotHaveDuplicates();
      for (Sale sale : round.sales()) {
        Buyer buyer = buyers.get(sale.bid().buyer());
        assertThat(sale.price())
            .isBetween(population.lots.get(sale.lot()).reserve(), sale.bid().amount());
        assertThat(sale.bid().amount())
            .isLessThanOrEqualTo(Math.min(buyer.budget, buyer.values[sale.lot()]));
        paid += sale.price();
      }
      books.enter(round, buyers, new Equilibrium(population.lots, buyers));
    }

    assertThat(StatUtils.sum(books.spent)).isCloseTo(paid, within(1e-9));
    assertThat(StatUtils.sum(books.earned)).isCloseTo(paid, within(1e-9));
    assertThat(books.measure("any").get("welfare_to_optimum")).isBetween(0.0, 1 + 1e-9);
  }

  @Test
  void theBooksRefuseWhatBreaksARule() {
    List<Lot> lots = List.of(new Lot(0, 1, 1, 2));
    List<Buyer> buyers = Collections.nCopies(2, new Buyer(new double[] {9}, 5, 1));
    Sale fair = new Sale(0, new Bid(0, 4), 3);
    Map.of(
            List.of(fair, new Sale(0, new Bid(1, 4), 3)),
            "a second time",
            List.of(new Sale(0, new Bid(0, 4), 4.5)),
            "more than the bid",
            List.of(new Sale(0, new Bid(0, 9), 6)),
            "or the budget",
            List.of(new Sale(0, new Bid(0, 4), 1)),
            "below the reserve")
        .forEach(
            (sales, rule) ->
                assertThatThrownBy(
                        () ->
                            new Books(lots, 2)
                                .enter(
                                    new Markets.Round(new double[] {2}, sales, 0),
                                    buyers,
                                    new Equilibrium(lots, buyers)))
                    .hasMessageContaining(rule));
  }

  @Property(seed = "3", tries = 200)
  void theOptimumIsJGraphTsAndBothEndsOfThePricesProveItByDuality(@ForAll long seed) {
    Population population = small(seed, 1);
    List<Lot> lots = population.lots;
    List<Buyer> buyers = population.buyers();
    Graph<Integer, DefaultWeightedEdge> graph =
        new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
    Set<Integer> left = IntStream.range(0, lots.size()).boxed().collect(Collectors.toSet());
    Set<Integer> right =
        IntStream.range(0, buyers.size()).mapToObj(buyer -> -1 - buyer).collect(Collectors.toSet());
    left.forEach(
        lot ->
            right.forEach(
                buyer ->
                    Graphs.addEdgeWithVertices(
                        graph,
                        lot,
                        buyer,
                        Math.max(
                            0, buyers.get(-1 - buyer).values[lot] - lots.get(lot).reserve()))));

    Equilibrium best = new Equilibrium(lots, buyers);

    assertThat(best.welfare)
        .isCloseTo(
            new MaximumWeightBipartiteMatching<>(graph, left, right).getMatching().getWeight(),
            within(1e-9));
    for (double[] prices : List.of(best.lowest, best.highest)) {
      double owners = left.stream().mapToDouble(lot -> prices[lot] - lots.get(lot).reserve()).sum();
      double consumers =
          buyers.stream()
              .mapToDouble(
                  buyer -> Math.max(0, StatUtils.max(MathArrays.ebeSubtract(buyer.values, prices))))
              .sum();
      assertThat(owners + consumers).isCloseTo(best.welfare, within(1e-6));
      assertThat(best.distanceOf(prices)).isCloseTo(0, within(1e-9));
    }
  }

  @Test
  void pricesMoveTowardEquilibriumAndWelfareWithThem() {
    List<Measurement> runs =
        new AuctionStudy(
                scenario(
                    "resources,20",
                    "consumers,50",
                    "stay_rounds,1000",
                    "budget_share,10",
                    "rounds,100"),
                JobLog.SYNTHETIC)
            .repeat(1, () -> {});

    assertThat(Scenarios.mean(runs, "second-price", "price_distance"))
        .isLessThan(0.2 * Scenarios.mean(runs, "fcfs", "price_distance"));
    assertThat(Scenarios.mean(runs, "second-price", "welfare_to_optimum"))
        .isGreaterThan(0.95)
        .isGreaterThan(Scenarios.mean(runs, "fixed-price", "welfare_to_optimum"));
  }
}
