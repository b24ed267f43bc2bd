package myrmex.grid.economy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.grid.demand.JobLog;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Scenarios;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EconomyTest {
  private static EconomyStudy study(String... rows) {
    return new EconomyStudy(Scenarios.of("economy", EconomyStudy.SETTINGS, rows), JobLog.SYNTHETIC);
  }

  /**
   * On a slow and cheap provider, and one that is twice as fast and costs twice as much for the
   * same work.
   */
  private static List<JobOutcome> trade(String policy, Order... orders) {
    return Trading.of(
        List.of(orders),
        Stream.of(orders).mapToDouble(unused -> 1).toArray(),
        List.of(new Provider(1, 1), new Provider(2, 4)),
        Objects.requireNonNull(study().brokers().get(policy)));
  }

  @Property(seed = "1", tries = 100)
  void onReliableResourcesAnAcceptedJobBreaksNeitherLimit(@ForAll long seed) {
    Draws draws = new Draws(seed, "test", 0);
    EconomyStudy study =
        study(
            "resources," + (1 + draws.below(6)),
            "jobs,80",
            "load," + (1 + draws.below(3)),
            "search_moves," + draws.below(5));
    List<Order> orders = study.orders(draws.uniform(0.5, 12), draws.uniform(0.7, 2), seed);

    study
        .brokers()
        .values()
        .forEach(
            broker -> {
              List<JobOutcome> outcomes = study.trade(orders, broker, seed);
              assertThat(outcomes)
                  .extracting(JobOutcome::job)
                  .isEqualTo(orders.stream().map(Order::number).toList());
              assertThat(outcomes)
                  .allMatch(
                      job ->
                          Double.isNaN(job.end())
                              ? job.fate().toString().startsWith("refused_")
                              : job.end() <= job.deadline() && job.cost() <= job.budget());
            });
  }

  @Test
  void overrunsBreakPromises() {
    assertThat(
            Scenarios.mean(
                study("jobs,100", "overrun_share,0.5").repeat(1, () -> {}), "search", "broken"))
        .isPositive();
  }

  @Test
  void eachRefusalHasItsOwnReason() {
    assertThat(
            trade(
                "search",
                new Order(0, 0, 10, 99, 9),
                new Order(1, 0, 10, 4, 99),
                new Order(2, 0, 10, 6, 15),
                new Order(3, 0, 10, 6, 99),
                new Order(4, 0, 10, 6, 99)))
        .extracting(job -> job.fate().toString())
        .containsExactly(
            "refused_budget", "refused_deadline", "refused_both", "succeeded", "refused_busy");
  }

  @ParameterizedTest
  @CsvSource({"cost-first, 10, 10", "time-first, 5, 20"})
  void eachRivalFollowsItsName(String policy, double end, double cost) {
    assertThat(trade(policy, new Order(0, 0, 10, 99, 99)))
        .extracting(JobOutcome::end, JobOutcome::cost)
        .containsExactly(org.assertj.core.groups.Tuple.tuple(end, cost));
  }

  /**
   * Both providers are busy. Job 2 waits for the slow one, which is the only one that job 3 can
   * pay.
   */
  @ParameterizedTest
  @CsvSource({"search, succeeded", "search-no-moves, refused_busy", "time-first, refused_busy"})
  void theSearchMovesAWaitingJobToMakeRoom(String policy, String fate) {
    List<JobOutcome> outcomes =
        trade(
            policy,
            new Order(0, 0, 1, 99, 1),
            new Order(1, 0, 20, 10.5, 99),
            new Order(2, 0, 10, 16, 99),
            new Order(3, 0, 10, 12, 10));

    assertThat(outcomes)
        .extracting(job -> job.fate().toString())
        .containsExactly("succeeded", "succeeded", "succeeded", fate);
  }

  @Test
  void aProviderIsScarceIfJobsDependOnIt() {
    List<Provider> providers = List.of(new Provider(1, 1), new Provider(1, 4));
    Scarcity scarcity = new Scarcity();
    for (int job = 0; job < 500; job++) {
      scarcity.observe(new Order(job, 0, 1, 9, job % 2 == 0 ? 1 : 9), providers);
    }

    assertThat(scarcity.of(providers.get(0))).isCloseTo(1.5, within(0.05));
    assertThat(scarcity.of(providers.get(1))).isCloseTo(0.5, within(0.05));
  }
}
