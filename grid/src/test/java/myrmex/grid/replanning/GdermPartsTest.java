package myrmex.grid.replanning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import myrmex.grid.dag.Dag;
import myrmex.grid.dag.DagBuilder;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.execution.Control;
import myrmex.grid.execution.Execution;
import myrmex.grid.execution.Outlook;
import myrmex.grid.execution.Plan;
import myrmex.grid.execution.Policy;
import myrmex.grid.execution.Situation;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Step;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Scenarios;
import org.junit.jupiter.api.Test;

class GdermPartsTest {
  private static final Scenario SCENARIO = Scenarios.of("dag", DagStudy.SETTINGS);

  private static List<Resource> steady(double... speeds) {
    return Arrays.stream(speeds).mapToObj(speed -> Resource.steady("r", speed, 1)).toList();
  }

  /** Resource 0 has changed every 10 s for 40 s, and 1 never. */
  private static Dynamics history(int resources) {
    Dynamics dynamics = new Dynamics(resources, SCENARIO);
    dynamics.observe(1, new Step(-40, 1));
    for (int change = 0; change <= 4; change++) {
      dynamics.observe(0, new Step(-40 + 10 * change, change % 2 == 0 ? 0.8 : 1.2));
    }
    return dynamics;
  }

  @Test
  void dynamicsComeFromWhatWasObserved() {
    Dynamics dynamics = history(2);

    assertThat(dynamics.period(0, 0)).isEqualTo(10);
    assertThat(dynamics.period(1, 0)).isInfinite();
    assertThat(dynamics.period(0)).isEqualTo(20);
    assertThat(dynamics.performance(0, 0)).isCloseTo(1, within(1e-9));
    assertThat(dynamics.performance(0, 40)).isCloseTo(0.9, within(1e-9));
  }

  @Test
  void jitterIsNoChangeButADriftThatAddsUpIs() {
    Dynamics dynamics = new Dynamics(2, SCENARIO);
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

    Views views = Views.of(Situation.atStart(dag.build(), resources), history(4), SCENARIO);

    assertThat(views.all()).containsExactly(0, 1, 2);
    assertThat(views.suitable()).containsExactly(0, 1);
    assertThat(views.steady()).containsExactly(1);
    assertThat(
            Views.of(Situation.atStart(dag.task("b", 1).build(), resources), history(4), SCENARIO)
                .steady())
        .as("two tasks need both")
        .containsExactly(0, 1);
  }

  /**
   * Puts the tasks on these resources in their own order, and looks at resource 0 halving its speed
   * at 1.
   */
  private static Drift driftOf(Dag dag, int[] where, Consumer<Drift> look) {
    List<Resource> resources = new ArrayList<>(steady(1, 1, 1, 1));
    resources.set(0, new Resource("slows", 1, List.of(new Step(0, 1), new Step(1, 0.5))));
    List<Drift> seen = new ArrayList<>();
    Execution.of(
        dag,
        resources,
        new Policy() {
          @Override
          public void rescue(Control control) {
            Heft heft = new Heft(control.situation());
            control.propose(heft.complete(where.clone()), heft.outlook());
          }

          @Override
          public void react(int resource, Control control) {
            Outlook outlook = new Outlook(control.situation());
            seen.add(
                new Drift(
                    control.plan(),
                    new double[] {1, 1, 1, 1},
                    outlook.project(control.plan()),
                    outlook));
            look.accept(seen.get(0));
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

    Drift seen =
        driftOf(
            dag.build(),
            new int[] {0, 0, 1, 3, 2, 1, 3},
            drift -> {
              BitSet point = AffectedDomain.point(drift, drift.situation().present());
              assertThat(point.stream()).containsExactly(1);
              assertThat(AffectedDomain.withDelayed(point, drift).stream()).containsExactly(1, 2);
              assertThat(
                      AffectedDomain.of(drift, drift.situation().present(), new BitSet()).stream())
                  .containsExactly(1, 2, 4, 5);
              assertThat(AffectedDomain.readyAfter(65, drift).stream()).containsExactly(4, 5, 6);
              assertThat(AffectedDomain.endingAfter(65, drift).stream())
                  .containsExactly(2, 4, 5, 6);

              Triggers triggers = new Triggers(SCENARIO, history(4));
              assertThat(triggers.touches(0, drift)).isTrue();
              assertThat(triggers.matters(drift, drift.situation().present()))
                  .as("the long task hides the delay")
                  .isFalse();
              assertThat(triggers.delay(0, drift))
                  .as("it will change again before a task starts")
                  .isEqualTo(41 / 4.0);
              assertThat(triggers.delay(1, drift)).isZero();
            });

    assertThat(seen.now().makespan()).isEqualTo(202);
  }

  @Test
  void theImmuneSearchIsNeverLongerThanHeftAndOftenShorter() {
    int shorter = 0;
    for (int seed = 0; seed < 20; seed++) {
      Draws draws = new Draws(seed, "test", 0);
      Situation start = Situation.atStart(SyntheticDag.of(20, 10, 10, draws), steady(1, 2, 3));
      Heft heft = new Heft(start);
      double makespan = new ImmuneSearch(heft, start.stranded(), draws).run(SCENARIO).makespan();

      assertThat(makespan).isLessThanOrEqualTo(heft.plan().makespan());
      shorter += makespan < heft.plan().makespan() ? 1 : 0;
    }
    assertThat(shorter).isGreaterThan(10);
  }

  @Test
  void antibodiesThatAreAlikeShareTheirWeight() {
    Situation start = Situation.atStart(new DagBuilder("one").task("a", 1).build(), steady(1, 1));
    Heft heft = new Heft(start);
    Plan common = heft.complete(new int[] {0});

    assertThat(
            new ImmuneSearch(heft, start.stranded(), new Draws(1, "test", 0))
                .weightsOf(List.of(common, common, heft.complete(new int[] {1}))))
        .containsExactly(0.5, 0.5, 1);
  }
}
