package myrmex.grid.auction;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.grid.demand.JobLog;
import myrmex.grid.resources.Site;
import myrmex.grid.sim.Draws;
import myrmex.grid.sim.Simulation;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Question;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;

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
          Population.RESOURCES,
          Population.MARKETS,
          Population.REACHED,
          Site.SPEED_RATIO,
          Population.RESERVE,
          Population.VALUE_RATIO,
          Population.TASTE_RATIO,
          CONSUMERS,
          STAY,
          BUDGET,
          ROUNDS,
          Auctions.PRICE_STEP,
          Auctions.PRICE_POLLS);
  private static final String SECOND_PRICE = "second-price";

  @Override
  public List<Measurement> repeat(long seed, Runnable progress) {
    List<Measurement> measurements = new ArrayList<>();
    for (double budget : scenario.list(BUDGET)) {
      for (double stay : scenario.list(STAY)) {
        for (double consumers : scenario.list(CONSUMERS)) {
          progress.run();
          trade((int) consumers, stay, budget, seed)
              .forEach(
                  (policy, books) ->
                      measurements.add(
                          books
                              .measure(policy)
                              .under(BUDGET.name(), budget)
                              .under(STAY.name(), stay)
                              .under(CONSUMERS.name(), consumers)));
        }
      }
    }
    return measurements;
  }

  Map<String, Books> trade(int consumers, double stay, double budget, long seed) {
    Simulation clock = new Simulation();
    Population population = new Population(scenario, jobs, seed);
    population.enter(consumers, stay, budget, clock);
    Map<String, Markets> policies = policiesFor(population, seed);
    Map<String, Books> books = new LinkedHashMap<>();
    int rounds = scenario.count(ROUNDS);
    for (int round = 0; round < rounds; round++) {
      clock.at(
          round,
          () -> {
            List<Buyer> buyers = population.buyers();
            Equilibrium best = new Equilibrium(population.lots, buyers);
            policies.forEach(
                (policy, markets) ->
                    books
                        .computeIfAbsent(policy, unused -> new Books(population.lots, consumers))
                        .enter(markets.sell(buyers), buyers, best));
          });
    }
    clock.runUntil(() -> clock.now() >= rounds);
    return books;
  }

  /**
   * The fixed price is set with knowledge that no market has: it is the first round's mean in
   * equilibrium.
   */
  private Map<String, Markets> policiesFor(Population population, long seed) {
    List<Lot> lots = population.lots;
    double clearing =
        new Equilibrium(lots, population.buyers()).middleSum()
            / lots.stream().mapToDouble(Lot::size).sum();
    Map<String, Markets> policies = new LinkedHashMap<>();
    policies.put(SECOND_PRICE, new Auctions(lots, true, scenario));
    policies.put("first-price", new Auctions(lots, false, scenario));
    policies.put("fixed-price", new PostedPrices(lots, clearing, new Draws(seed, "order", 0)));
    policies.put("fcfs", new PostedPrices(lots, 0, new Draws(seed, "order", 0)));
    return policies;
  }

  @Override
  public Question question() {
    return new Question(SECOND_PRICE, false, "welfare_to_optimum", true);
  }
}
