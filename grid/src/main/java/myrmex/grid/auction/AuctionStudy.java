package myrmex.grid.auction;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import myrmex.core.event.RandomStream;
import myrmex.core.event.Simulation;
import myrmex.grid.resources.Site;
import myrmex.grid.study.Hypothesis;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;
import myrmex.grid.workload.JobLog;

/**
 * Second price against first price, a fixed price, and first come, first served. Time counts in
 * rounds.
 */
public record AuctionStudy(Scenario scenario, JobLog jobs) implements Study {
  static final Setting CONSUMERS = Setting.count("consumers", 1, 2000).list();
  static final Setting STAY = Setting.number("stay_rounds", 1, 1e9).list();
  static final Setting BUDGET = Setting.number("budget_share", 0.01, 100).list();
  static final Setting ROUNDS = Setting.count("rounds", 1, 2000);
  public static final List<Setting> SETTINGS =
      List.of(
          Participants.RESOURCES,
          Participants.MARKETS,
          Participants.REACHED,
          Site.SPEED_RATIO,
          Participants.RESERVE,
          Participants.VALUE_RATIO,
          Participants.TASTE_RATIO,
          CONSUMERS,
          STAY,
          BUDGET,
          ROUNDS,
          SealedBidAuctions.PRICE_STEP,
          SealedBidAuctions.PRICE_POLLS);
  private static final String SECOND_PRICE = "second-price";

  @Override
  public List<Measurement> repeat(long seed) {
    List<Measurement> measurements = new ArrayList<>();
    for (double budget : scenario.list(BUDGET)) {
      for (double stay : scenario.list(STAY)) {
        for (double consumers : scenario.list(CONSUMERS)) {
          for (Measurement run : simulate((int) consumers, stay, budget, seed)) {
            measurements.add(
                run.under(BUDGET, budget).under(STAY, stay).under(CONSUMERS, consumers));
          }
        }
      }
    }
    return measurements;
  }

  private List<Measurement> simulate(int consumers, double stay, double budget, long seed) {
    Simulation clock = new Simulation();
    Participants participants = new Participants(scenario, jobs, seed);
    participants.enter(consumers, stay, budget, clock);
    Map<String, Mechanism> policies = policiesFor(participants, seed);
    Map<String, Accounts> accounts = new LinkedHashMap<>();
    policies
        .keySet()
        .forEach(name -> accounts.put(name, new Accounts(participants.lots, consumers)));
    int rounds = scenario.count(ROUNDS);
    for (int round = 0; round < rounds; round++) {
      clock.at(
          round,
          () -> {
            List<Buyer> buyers = participants.buyers();
            Equilibrium best = new Equilibrium(participants.lots, buyers);
            accounts.forEach(
                (name, own) ->
                    own.add(Objects.requireNonNull(policies.get(name)).sell(buyers), buyers, best));
          });
    }
    clock.runUntil(() -> clock.now() >= rounds);
    return accounts.entrySet().stream().map(own -> own.getValue().measure(own.getKey())).toList();
  }

  /**
   * The fixed price is the first round's mean equilibrium price, which no real market would know.
   */
  private Map<String, Mechanism> policiesFor(Participants participants, long seed) {
    List<Lot> lots = participants.lots;
    double clearing =
        new Equilibrium(lots, participants.buyers()).middleSum()
            / lots.stream().mapToDouble(Lot::size).sum();
    Map<String, Mechanism> policies = new LinkedHashMap<>();
    policies.put(SECOND_PRICE, new SealedBidAuctions(lots, true, scenario));
    policies.put("first-price", new SealedBidAuctions(lots, false, scenario));
    policies.put(
        "fixed-price", new PostedPrices(lots, clearing, new RandomStream(seed, "order", 0)));
    policies.put("fcfs", new PostedPrices(lots, 0, new RandomStream(seed, "order", 0)));
    return policies;
  }

  @Override
  public Hypothesis hypothesis() {
    return new Hypothesis(SECOND_PRICE, false, AuctionMetric.WELFARE_TO_OPTIMUM, true);
  }
}
