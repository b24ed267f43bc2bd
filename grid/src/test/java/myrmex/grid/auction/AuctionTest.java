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
import myrmex.core.event.RandomStream;
import myrmex.core.event.Simulation;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Scenarios;
import myrmex.grid.workload.JobLog;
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

  private static Participants small(long seed, double budgetShare) {
    RandomStream random = new RandomStream(seed, "test", 0);
    Participants participants =
        new Participants(
            scenario(
                "resources," + (1 + random.nextInt(8)),
                "markets,2",
                "markets_reached," + (1 + random.nextInt(2))),
            JobLog.SYNTHETIC,
            seed);
    participants.enter(1 + random.nextInt(10), 1, budgetShare, new Simulation());
    return participants;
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
    RandomStream random = new RandomStream(seed, "test", 0);
    List<Bid> others =
        IntStream.range(1, 1 + random.nextInt(4))
            .mapToObj(buyer -> new Bid(buyer, ask + random.nextInt(7)))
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
    Participants participants = small(seed, 0.7);
    List<Buyer> buyers = participants.buyers();
    Mechanism mechanism =
        policy < 2
            ? new SealedBidAuctions(participants.lots, policy == 0, scenario())
            : new PostedPrices(participants.lots, policy - 2, new RandomStream(seed, "order", 0));
    Accounts accounts = new Accounts(participants.lots, buyers.size());
    double paid = 0;
    for (int number = 0; number < 5; number++) {
      Mechanism.Round round = mechanism.sell(buyers);
      assertThat(round.sales()).extracting(Sale::lot).doesNotHaveDuplicates();
      for (Sale sale : round.sales()) {
        Buyer buyer = buyers.get(sale.bid().buyer());
        assertThat(sale.price())
            .isBetween(participants.lots.get(sale.lot()).reserve(), sale.bid().amount());
        assertThat(sale.bid().amount())
            .isLessThanOrEqualTo(Math.min(buyer.budget(), buyer.values()[sale.lot()]));
        paid += sale.price();
      }
      accounts.add(round, buyers, new Equilibrium(participants.lots, buyers));
    }

    assertThat(StatUtils.sum(accounts.spent)).isCloseTo(paid, within(1e-9));
    assertThat(StatUtils.sum(accounts.earned)).isCloseTo(paid, within(1e-9));
    assertThat(accounts.measure("any").get(AuctionMetric.WELFARE_TO_OPTIMUM))
        .isBetween(0.0, 1 + 1e-9);
  }

  @Test
  void theAccountsRefuseWhatBreaksARule() {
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
                            new Accounts(lots, 2)
                                .add(
                                    new Mechanism.Round(new double[] {2}, sales, 0),
                                    buyers,
                                    new Equilibrium(lots, buyers)))
                    .hasMessageContaining(rule));
  }

  @Property(seed = "3", tries = 200)
  void theOptimumIsJGraphTsAndBothEndsOfThePricesProveItByDuality(@ForAll long seed) {
    Participants participants = small(seed, 1);
    List<Lot> lots = participants.lots;
    List<Buyer> buyers = participants.buyers();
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
                            0, buyers.get(-1 - buyer).values()[lot] - lots.get(lot).reserve()))));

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
                  buyer ->
                      Math.max(0, StatUtils.max(MathArrays.ebeSubtract(buyer.values(), prices))))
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
            .repeat(1);

    assertThat(Scenarios.mean(runs, "second-price", AuctionMetric.PRICE_DISTANCE))
        .isLessThan(0.2 * Scenarios.mean(runs, "fcfs", AuctionMetric.PRICE_DISTANCE));
    assertThat(Scenarios.mean(runs, "second-price", AuctionMetric.WELFARE_TO_OPTIMUM))
        .isGreaterThan(0.95)
        .isGreaterThan(Scenarios.mean(runs, "fixed-price", AuctionMetric.WELFARE_TO_OPTIMUM));
  }
}
