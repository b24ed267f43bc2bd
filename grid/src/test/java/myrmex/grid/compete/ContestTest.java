package myrmex.grid.compete;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import myrmex.grid.dag.Dag;
import myrmex.grid.dag.DagBuilder;
import myrmex.grid.resources.Resource;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenarios;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every contest here also passes the checker, which is part of it. */
class ContestTest {
  private static final Timing TIMING = new Timing(1, 0.5, 0);

  private static Measurement run(
      Team team, int elements, Timing timing, Dag dag, double... origins) {
    Workload workload =
        new Workload(
            Arrays.stream(origins)
                .mapToObj(origin -> new Workload.Arrival(dag, 0, origin))
                .toList());
    return new Contest(
            Collections.nCopies(elements, Resource.steady("e", 1, 1)),
            team,
            timing,
            new GreedyMatcher())
        .run(workload, 1);
  }

  private static List<Measurement> repeat(long seed, String... rows) {
    return new CompeteStudy(Scenarios.of("compete", CompeteStudy.SETTINGS, rows), null)
        .repeat(seed, () -> {});
  }

  @Test
  void aRefusedSchedulerMatchesAgainAndAllOfItTakesTime() {
    Measurement run =
        run(
            new Team("two", 2, false, false, true),
            2,
            TIMING,
            new DagBuilder("one").task("a", 10).build(),
            0,
            0.5);

    // A match, a claim, the work and its news make 12 s. A refusal adds a match and two messages.
    assertThat(run.figures())
        .containsEntry("response_s", (12 + 14) / 2.0)
        .containsEntry("conflicts_per_task", 0.5)
        .containsEntry("messages_per_task", 3.0);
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
    Timing instant = new Timing(0, 0, 0);

    assertThat(Request.branchWeightsOf(dag)).containsExactly(5, 5, 10, 9);
    assertThat(
            run(new Team("weighted", 1, false, false, true), 2, instant, dag, 0).get("response_s"))
        .isLessThan(15);
    assertThat(
            run(new Team("unweighted", 1, false, false, false), 2, instant, dag, 0)
                .get("response_s"))
        .isEqualTo(15);
  }

  @Property(seed = "3", tries = 60)
  void everyRequestIsServedAndOnlyCoordinationAddsMessages(@ForAll long seed) {
    Draws draws = new Draws(seed, "test", 0);
    List<Measurement> runs =
        repeat(
            seed,
            "resources," + (1 + draws.below(8)),
            "requests,12",
            "tasks_per_request," + (1 + draws.below(9)),
            "schedulers,3",
            "load,0.3 1.5",
            "match_s,0.5",
            "message_s," + draws.below(3),
            "handling_s,0." + draws.below(2));

    assertThat(runs)
        .hasSize(10)
        .allSatisfy(
            run -> {
              double claims = 1 + run.get("conflicts_per_task");
              assertThat(run.get("messages_per_task"))
                  .isCloseTo(
                      claims * (run.policy().startsWith("coordinated") ? 4 : 2), within(1e-9));
            });
    assertThat(runs)
        .filteredOn(run -> run.policy().startsWith("central"))
        .allMatch(run -> run.get("conflicts_per_task") == 0);
  }

  @ParameterizedTest
  @CsvSource({"0.001, false", "2, true"})
  void competitionWinsOnlyWhereOneSchedulerCannotKeepUp(double match, boolean wins) {
    List<Measurement> runs =
        repeat(1, "resources,32", "requests,80", "schedulers,8", "load,0.7", "match_s," + match);

    assertThat(
            Scenarios.mean(runs, "compete-8", "response_s")
                < Scenarios.mean(runs, "central", "response_s"))
        .isEqualTo(wins);
  }

  @Test
  void theGeneticMatcherMendsAGreedyChoice() {
    double[][] costs = {{1, 2, 9}, {1, 8, 9}};
    Matcher.Cost cost = (task, element) -> costs[task][element];

    assertThat(new GreedyMatcher().match(2, 3, cost)).containsExactly(0, 1);
    assertThat(new GeneticMatcher(8, 8, 3, new Draws(1, "test", 0)).match(2, 3, cost))
        .containsExactly(1, 0);
  }
}
