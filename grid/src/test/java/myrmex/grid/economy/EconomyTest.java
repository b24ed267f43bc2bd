package myrmex.grid.economy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Scenarios;
import myrmex.grid.workload.JobLog;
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
  private static List<JobOutcome> simulate(String policy, JobRequest... requests) {
    return EconomyRun.of(
        List.of(requests),
        Stream.of(requests).mapToDouble(unused -> 1).toArray(),
        List.of(new Provider(1, 1), new Provider(2, 4)),
        Objects.requireNonNull(study().brokers().get(policy)));
  }

  @Property(seed = "1", tries = 100)
  void onReliableResourcesAnAcceptedJobBreaksNeitherLimit(@ForAll long seed) {
    RandomStream random = new RandomStream(seed, "test", 0);
    EconomyStudy study =
        study(
            "resources," + (1 + random.nextInt(6)),
            "jobs,80",
            "load," + (1 + random.nextInt(3)),
            "search_moves," + random.nextInt(5));
    List<JobRequest> requests =
        study.requests(random.uniform(0.5, 12), random.uniform(0.7, 2), seed);

    study
        .brokers()
        .values()
        .forEach(
            broker -> {
              List<JobOutcome> outcomes = study.simulate(requests, broker, seed);
              assertThat(outcomes)
                  .extracting(job -> job.request().number())
                  .isEqualTo(requests.stream().map(JobRequest::number).toList());
              assertThat(outcomes)
                  .allMatch(
                      job ->
                          Double.isNaN(job.end())
                              ? job.status().toString().startsWith("refused_")
                              : job.end() <= job.request().deadline()
                                  && job.cost() <= job.request().budget());
            });
  }

  @Test
  void overrunsBreakPromises() {
    assertThat(
            Scenarios.mean(
                study("jobs,100", "overrun_share,0.5").repeat(1),
                "search",
                JobOutcome.Status.BROKEN))
        .isPositive();
  }

  @Test
  void eachRefusalHasItsOwnReason() {
    assertThat(
            simulate(
                "search",
                new JobRequest(0, 0, 10, 99, 9),
                new JobRequest(1, 0, 10, 4, 99),
                new JobRequest(2, 0, 10, 6, 15),
                new JobRequest(3, 0, 10, 6, 99),
                new JobRequest(4, 0, 10, 6, 99)))
        .extracting(job -> job.status().toString())
        .containsExactly(
            "refused_budget", "refused_deadline", "refused_both", "succeeded", "refused_busy");
  }

  @ParameterizedTest
  @CsvSource({"cost-first, 10, 10", "time-first, 5, 20"})
  void eachRivalFollowsItsName(String policy, double end, double cost) {
    assertThat(simulate(policy, new JobRequest(0, 0, 10, 99, 99)))
        .extracting(JobOutcome::end, JobOutcome::cost)
        .containsExactly(org.assertj.core.groups.Tuple.tuple(end, cost));
  }

  /**
   * Both providers are busy. Job 2 waits for the slow one, which is the only one that job 3 can
   * pay.
   */
  @ParameterizedTest
  @CsvSource({"search, succeeded", "search-no-moves, refused_busy", "time-first, refused_busy"})
  void theSearchMovesAWaitingJobToMakeRoom(String policy, String status) {
    List<JobOutcome> outcomes =
        simulate(
            policy,
            new JobRequest(0, 0, 1, 99, 1),
            new JobRequest(1, 0, 20, 10.5, 99),
            new JobRequest(2, 0, 10, 16, 99),
            new JobRequest(3, 0, 10, 12, 10));

    assertThat(outcomes)
        .extracting(job -> job.status().toString())
        .containsExactly("succeeded", "succeeded", "succeeded", status);
  }

  @Test
  void aProviderIsScarceIfJobsDependOnIt() {
    List<Provider> providers = List.of(new Provider(1, 1), new Provider(1, 4));
    Scarcity scarcity = new Scarcity();
    for (int job = 0; job < 500; job++) {
      scarcity.observe(new JobRequest(job, 0, 1, 9, job % 2 == 0 ? 1 : 9), providers);
    }

    assertThat(scarcity.of(providers.get(0))).isCloseTo(1.5, within(0.05));
    assertThat(scarcity.of(providers.get(1))).isCloseTo(0.5, within(0.05));
  }
}
