package myrmex.grid.replanning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;
import myrmex.core.event.RandomStream;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.execution.Execution;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.PolicyContext;
import myrmex.grid.execution.ReschedulingPolicy;
import myrmex.grid.execution.TimeEstimator;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Scenarios;
import org.junit.jupiter.api.Test;

class GdermPartsTest {
  private static final Scenario SCENARIO = Scenarios.of("dag", DagStudy.SETTINGS);

  private static List<Resource> steady(double... speeds) {
    return Arrays.stream(speeds).mapToObj(speed -> Resource.steady("r", speed, 1)).toList();
  }

  /** Resource 0 has changed every 10 s for 40 s, and 1 never. */
  private static ResourceDynamics history(int resources) {
    ResourceDynamics dynamics = new ResourceDynamics(resources, SCENARIO);
    dynamics.observe(1, new Step(-40, 1));
    for (int change = 0; change <= 4; change++) {
      dynamics.observe(0, new Step(-40 + 10 * change, change % 2 == 0 ? 0.8 : 1.2));
    }
    return dynamics;
  }

  @Test
  void dynamicsComeFromWhatWasObserved() {
    ResourceDynamics dynamics = history(2);

    assertThat(dynamics.period(0, 0)).isEqualTo(10);
    assertThat(dynamics.period(1, 0)).isInfinite();
    assertThat(dynamics.period(0)).isEqualTo(20);
    assertThat(dynamics.performance(0, 0)).isCloseTo(1, within(1e-9));
    assertThat(dynamics.performance(0, 40)).isCloseTo(0.9, within(1e-9));
  }

  @Test
  void jitterIsNoChangeButADriftThatAddsUpIs() {
    ResourceDynamics dynamics = new ResourceDynamics(2, SCENARIO);
    for (int step = 0; step < 10; step++) {
      dynamics.observe(0, new Step(step, step % 2 == 0 ? 0.95 : 1.05));
      dynamics.observe(1, new Step(step, 1 - 0.03 * step));
    }

    assertThat(dynamics.period(0, 10)).isInfinite();
    assertThat(dynamics.period(1, 10)).isEqualTo(10);
  }

  @Test
  void viewsDropTheAbsentTheSlowAndThenTheMoreDynamicOfTwoAlike() {
    List<Resource> resources = steady(0.95, 1, 0.01, 0);
    DagBuilder dag = new DagBuilder("test").task("a", 1);

    CandidateResources candidates =
        CandidateResources.of(ExecutionState.atStart(dag.build(), resources), history(4), SCENARIO);

    assertThat(candidates.all()).containsExactly(0, 1, 2);
    assertThat(candidates.suitable()).containsExactly(0, 1);
    assertThat(candidates.steady()).containsExactly(1);
    assertThat(
            CandidateResources.of(
                    ExecutionState.atStart(dag.task("b", 1).build(), resources),
                    history(4),
                    SCENARIO)
                .steady())
        .as("two tasks need both")
        .containsExactly(0, 1);
  }

  /**
   * Puts the tasks on these resources in their own order, and looks at resource 0 halving its speed
   * at 1.
   */
  private static PlanDeviation deviationOf(
      Dag dag, int[] placement, Consumer<PlanDeviation> check) {
    List<Resource> resources = new ArrayList<>(steady(1, 1, 1, 1));
    resources.set(0, new Resource("slows", 1, List.of(new Step(0, 1), new Step(1, 0.5))));
    List<PlanDeviation> seen = new ArrayList<>();
    Execution.of(
        dag,
        resources,
        new ReschedulingPolicy() {
          @Override
          public void onUnassignedTasks(PolicyContext context) {
            Heft heft = new Heft(context.state());
            context.propose(heft.complete(placement.clone()), heft.estimator());
          }

          @Override
          public void onResourceChange(int resource, PolicyContext context) {
            TimeEstimator estimator = new TimeEstimator(context.state());
            seen.add(
                new PlanDeviation(
                    context.plan(),
                    new double[] {1, 1, 1, 1},
                    estimator.project(context.plan()),
                    estimator));
            check.accept(seen.get(0));
          }
        });
    return seen.get(0);
  }

  @Test
  void theDomainGrowsFromThePointThroughDelaysToWhatIsConnected() {
    DagBuilder dag =
        new DagBuilder("test")
            .task("running", 50)
            .task("point", 10)
            .task("delayed", 10)
            .task("long", 200)
            .task("between", 1)
            .task("shares", 1)
            .task("apart", 1);
    Stream.of(
            "running point",
            "point delayed",
            "delayed between",
            "long between",
            "between shares",
            "long apart")
        .map(edge -> edge.split(" ", -1))
        .forEach(edge -> dag.dependency(edge[0], edge[1], 0));

    PlanDeviation seen =
        deviationOf(
            dag.build(),
            new int[] {0, 0, 1, 3, 2, 1, 3},
            deviation -> {
              BitSet point = AffectedDomain.point(deviation, deviation.state().present());
              assertThat(point.stream()).containsExactly(1);
              assertThat(AffectedDomain.withDelayed(point, deviation).stream())
                  .containsExactly(1, 2);
              assertThat(
                      AffectedDomain.of(deviation, deviation.state().present(), new BitSet())
                          .stream())
                  .containsExactly(1, 2, 4, 5);
              assertThat(AffectedDomain.readyAfter(65, deviation).stream())
                  .containsExactly(4, 5, 6);
              assertThat(AffectedDomain.endingAfter(65, deviation).stream())
                  .containsExactly(2, 4, 5, 6);

              Triggers triggers = new Triggers(SCENARIO, history(4));
              assertThat(triggers.isRelevant(0, deviation)).isTrue();
              assertThat(triggers.isSignificant(deviation, deviation.state().present()))
                  .as("the long task hides the delay")
                  .isFalse();
              assertThat(triggers.delay(0, deviation))
                  .as("it will change again before a task starts")
                  .isEqualTo(41 / 4.0);
              assertThat(triggers.delay(1, deviation)).isZero();
            });

    assertThat(seen.current().makespan()).isEqualTo(202);
  }

  @Test
  void theImmuneSearchIsNeverLongerThanHeftAndOftenShorter() {
    int shorter = 0;
    for (int seed = 0; seed < 20; seed++) {
      RandomStream random = new RandomStream(seed, "test", 0);
      ExecutionState start =
          ExecutionState.atStart(SyntheticDag.of(20, 10, 10, random), steady(1, 2, 3));
      Heft heft = new Heft(start);
      double makespan = new ImmuneSearch(heft, start.unassigned(), random).run(SCENARIO).makespan();

      assertThat(makespan).isLessThanOrEqualTo(heft.plan().makespan());
      shorter += makespan < heft.plan().makespan() ? 1 : 0;
    }
    assertThat(shorter).isGreaterThan(10);
  }

  @Test
  void theColonyIsNeverLongerThanHeftAndOftenShorter() {
    int shorter = 0;
    for (int seed = 0; seed < 20; seed++) {
      ExecutionState start =
          ExecutionState.atStart(
              SyntheticDag.of(20, 10, 10, new RandomStream(seed, "test", 0)), steady(1, 2, 3));
      Heft heft = new Heft(start);
      double makespan = new ColonyPlanner(heft, start.unassigned()).run(SCENARIO, seed).makespan();

      assertThat(makespan).isLessThanOrEqualTo(heft.plan().makespan());
      shorter += makespan < heft.plan().makespan() ? 1 : 0;
    }
    assertThat(shorter).isGreaterThan(15);
  }

  @Test
  void theColonyLeavesOutTheResourcesThatTheViewsDrop() {
    ExecutionState start =
        ExecutionState.atStart(
            SyntheticDag.of(20, 10, 10, new RandomStream(1, "test", 0)), steady(1, 9, 2));
    Heft heft = new Heft(new TimeEstimator(start), new int[] {0, 2});

    assertThat(new ColonyPlanner(heft, start.unassigned()).run(SCENARIO, 1).resource())
        .containsOnly(0, 2);
  }

  @Test
  void anotherFutureChangesOnlyTheSpeedsAfterAnExpectedChange() {
    ExecutionState start =
        ExecutionState.atStart(new DagBuilder("one").task("a", 10).build(), steady(1, 1));
    TimeEstimator estimator = new TimeEstimator(start, new double[] {4, 0}, new double[] {1, 1});
    TimeEstimator slower = estimator.varied(() -> 0.5);

    assertThat(estimator.expectsChanges()).isTrue();
    assertThat(new TimeEstimator(start).expectsChanges()).isFalse();
    assertThat(slower.end(0, 0, 0)).isEqualTo(16);
    assertThat(slower.end(0, 1, 0)).isEqualTo(10);
  }

  @Test
  void antibodiesThatAreAlikeShareTheirWeight() {
    ExecutionState start =
        ExecutionState.atStart(new DagBuilder("one").task("a", 1).build(), steady(1, 1));
    Heft heft = new Heft(start);
    Plan common = heft.complete(new int[] {0});

    assertThat(
            new ImmuneSearch(heft, start.unassigned(), new RandomStream(1, "test", 0))
                .weightsOf(List.of(common, common, heft.complete(new int[] {1}))))
        .containsExactly(0.5, 0.5, 1);
  }
}
