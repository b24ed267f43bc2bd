package myrmex.grid.compete;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;
import myrmex.core.event.RandomStream;
import myrmex.grid.resources.Resource;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenarios;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every run here also passes the checker, which is part of it. */
class CompeteTest {
  private static final Overheads OVERHEADS = new Overheads(1, 0.5, 0);

  private static Measurement run(
      CompetePolicy policy, int elements, Overheads overheads, Dag dag, double... origins) {
    Workload workload =
        new Workload(
            Arrays.stream(origins)
                .mapToObj(origin -> new Workload.Arrival(dag, 0, origin))
                .toList());
    return new CompeteRun(
            Collections.nCopies(elements, Resource.steady("e", 1, 1)),
            policy,
            overheads,
            new GreedyMatcher())
        .run(workload, 1);
  }

  private static List<Measurement> repeat(long seed, String... rows) {
    return new CompeteStudy(Scenarios.of("compete", CompeteStudy.SETTINGS, rows), null)
        .repeat(seed);
  }

  @Test
  void aRefusedSchedulerMatchesAgainAndAllOfItTakesTime() {
    Measurement run =
        run(
            new CompetePolicy("two", 2, false, false, true),
            2,
            OVERHEADS,
            new DagBuilder("one").task("a", 10).build(),
            0,
            0.5);

    // A match, a claim, the work and its news make 12 s. A refusal adds a match and two messages.
    assertThat(run.values())
        .containsEntry(CompeteMetric.RESPONSE_S, (12 + 14) / 2.0)
        .containsEntry(CompeteMetric.CONFLICTS_PER_TASK, 0.5)
        .containsEntry(CompeteMetric.MESSAGES_PER_TASK, 3.0);
  }

  @Test
  void theHeaviestBranchGoesFirst() {
    Dag dag =
        new DagBuilder("test")
            .task("a", 5)
            .task("b", 5)
            .task("top", 1)
            .task("below", 9)
            .dependency("top", "below", 0)
            .build();
    Overheads instant = new Overheads(0, 0, 0);

    assertThat(Request.branchWeightsOf(dag)).containsExactly(5, 5, 10, 9);
    assertThat(
            run(new CompetePolicy("weighted", 1, false, false, true), 2, instant, dag, 0)
                .get(CompeteMetric.RESPONSE_S))
        .isLessThan(15);
    assertThat(
            run(new CompetePolicy("unweighted", 1, false, false, false), 2, instant, dag, 0)
                .get(CompeteMetric.RESPONSE_S))
        .isEqualTo(15);
  }

  @Property(seed = "3", tries = 60)
  void everyRequestIsServedAndOnlyCoordinationAddsMessages(@ForAll long seed) {
    RandomStream random = new RandomStream(seed, "test", 0);
    List<Measurement> runs =
        repeat(
            seed,
            "resources," + (1 + random.nextInt(8)),
            "requests,12",
            "tasks_per_request," + (1 + random.nextInt(9)),
            "schedulers,3",
            "load,0.3 1.5",
            "match_s,0.5",
            "message_s," + random.nextInt(3),
            "handling_s,0." + random.nextInt(2));

    assertThat(runs)
        .hasSize(10)
        .allSatisfy(
            run -> {
              double claims = 1 + run.get(CompeteMetric.CONFLICTS_PER_TASK);
              assertThat(run.get(CompeteMetric.MESSAGES_PER_TASK))
                  .isCloseTo(
                      claims * (run.policy().startsWith("coordinated") ? 4 : 2), within(1e-9));
            });
    assertThat(runs)
        .filteredOn(run -> run.policy().startsWith("central"))
        .allMatch(run -> run.get(CompeteMetric.CONFLICTS_PER_TASK) == 0);
  }

  @ParameterizedTest
  @CsvSource({"0.001, false", "2, true"})
  void competitionWinsOnlyWhereOneSchedulerCannotKeepUp(double match, boolean wins) {
    List<Measurement> runs =
        repeat(1, "resources,32", "requests,80", "schedulers,8", "load,0.7", "match_s," + match);

    assertThat(
            Scenarios.mean(runs, "compete-8", CompeteMetric.RESPONSE_S)
                < Scenarios.mean(runs, "central", CompeteMetric.RESPONSE_S))
        .isEqualTo(wins);
  }

  @Test
  void theGeneticMatcherMendsAGreedyChoice() {
    double[][] costs = {{1, 2, 9}, {1, 8, 9}};
    Matcher.Cost cost = (task, element) -> costs[task][element];

    assertThat(new GreedyMatcher().match(2, 3, cost)).containsExactly(0, 1);
    assertThat(new GeneticMatcher(8, 8, 3, new RandomStream(1, "test", 0)).match(2, 3, cost))
        .containsExactly(1, 0);
  }
}
