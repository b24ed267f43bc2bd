package myrmex.grid.replanning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import myrmex.core.BadInputException;
import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;
import myrmex.core.event.RandomStream;
import myrmex.grid.check.Attempt;
import myrmex.grid.dag.SyntheticDag;
import myrmex.grid.execution.ExecutionResult;
import myrmex.grid.resources.ModelledChanges;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Site;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Scenarios;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every execution here also passes the checker, which is part of it. */
class PoliciesTest {
  private static DagStudy study(Dag dag, String... rows) {
    Scenario scenario = Scenarios.of("dag", DagStudy.SETTINGS, rows);
    return new DagStudy(dag, scenario, new ModelledChanges(scenario), List.of(DagPolicy.values()));
  }

  /** Some tasks have no work, some edges no data, and half the graphs a cost matrix. */
  private static DagStudy randomStudy(long seed) {
    RandomStream random = new RandomStream(seed, "test", 0);
    DagBuilder dag = new DagBuilder("random");
    int resources = 1 + random.nextInt(6);
    boolean matrix = random.chance(0.5);
    int[] names = random.permutation(1 + random.nextInt(30));
    DoubleSupplier amount = () -> random.chance(0.2) ? 0 : random.exponential(10);
    for (int task = 0; task < names.length; task++) {
      if (matrix) {
        dag.matrixRow("t" + task, DoubleStream.generate(amount).limit(resources).toArray());
      } else {
        dag.task("t" + task, amount.getAsDouble());
      }
      for (int parent = 0; parent < task; parent++) {
        if (random.chance(0.15)) {
          dag.dependency(
              "t" + names[parent], "t" + names[task], amount.getAsDouble() * (matrix ? 1 : 1e8));
        }
      }
    }
    return study(
        dag.build(),
        "resources," + resources,
        "changes_per_run," + random.nextInt(8),
        "leave_share," + random.nextInt(3) / 20.0,
        "history_runs," + random.nextInt(3),
        "immune_population,4",
        "immune_generations,3",
        "colony_steps,300");
  }

  /** The example of Topcuoglu, Hariri and Wu (2002), figures 3 and 4. */
  @Test
  void heftGivesThePapersSchedule() {
    double[][] byResource = {
      {14, 13, 11, 13, 12, 13, 7, 5, 18, 21},
      {16, 19, 13, 8, 13, 16, 15, 11, 12, 7},
      {9, 18, 19, 17, 10, 9, 11, 14, 20, 16}
    };
    DagBuilder dag = new DagBuilder("paper");
    for (int task = 0; task < 10; task++) {
      dag.matrixRow(
          Integer.toString(task + 1),
          byResource[0][task],
          byResource[1][task],
          byResource[2][task]);
    }
    Pattern.compile("(\\d+)>(\\d+):(\\d+)")
        .matcher(
            "1>2:18 1>3:12 1>4:9 1>5:11 1>6:14 2>8:19 2>9:16 3>7:23 4>8:27 4>9:23 5>9:13 6>8:15 7>10:17 8>10:11 9>10:13")
        .results()
        .forEach(
            edge ->
                dag.dependency(edge.group(1), edge.group(2), Double.parseDouble(edge.group(3))));

    ExecutionResult run = study(dag.build()).run(DagPolicy.HEFT, Site.ofMatrix(3), 1);

    List<Attempt> byTask =
        run.attempts().stream().sorted(Comparator.comparingInt(Attempt::task)).toList();
    assertThat(byTask)
        .extracting(attempt -> attempt.resource() + 1)
        .containsExactly(3, 1, 3, 2, 3, 2, 3, 1, 2, 2);
    assertThat(byTask)
        .extracting(attempt -> (int) attempt.start())
        .containsExactly(0, 27, 9, 18, 28, 26, 38, 57, 56, 73);
    assertThat(run.makespan()).isEqualTo(80);
  }

  @Property(seed = "1", tries = 300)
  void everyPolicyFinishesEachTaskOnceAndRepeatsItself(@ForAll long seed) {
    DagStudy study = randomStudy(seed);
    for (DagPolicy policy : DagPolicy.values()) {
      ExecutionResult run = study.run(policy, study.resources(seed), seed);

      assertThat(run.attempts()).filteredOn(Attempt::finished).hasSize(study.dag().size());
      assertThat(run.uselessReschedules()).isBetween(0, run.reschedules());
      assertThat(study.run(policy, study.resources(seed), seed).attempts())
          .isEqualTo(run.attempts());
    }
  }

  @Property(seed = "2", tries = 300)
  void noPolicySeesTheFuture(@ForAll long seed, @ForAll DagPolicy policy) {
    DagStudy study = randomStudy(seed);
    ExecutionResult run = study.run(policy, study.resources(seed), seed);
    double moment = run.makespan() / 2;
    List<Resource> otherFuture =
        study.resources(seed).stream()
            .map(
                resource ->
                    resource.with(
                        Stream.concat(
                                StreamSupport.stream(resource.steps().spliterator(), false)
                                    .takeWhile(step -> step.time() <= moment),
                                Stream.of(new Step(moment + 1e-9, 7)))
                            .toList()))
            .toList();

    assertThat(startsUntil(moment, study.run(policy, otherFuture, seed)))
        .isEqualTo(startsUntil(moment, run));
  }

  private static Set<List<Number>> startsUntil(double moment, ExecutionResult run) {
    return run.attempts().stream()
        .filter(attempt -> attempt.start() <= moment)
        .map(attempt -> List.<Number>of(attempt.task(), attempt.resource(), attempt.start()))
        .collect(Collectors.toSet());
  }

  @Test
  void gdermBeatsHeftWithAFewOfTheReschedulesAndEachPartDoesItsJob() {
    DagStudy study =
        study(
            SyntheticDag.of(120, 60, 1e8, new RandomStream(1, "test", 0)),
            "resources,8",
            "immune_generations,1",
            "colony_steps,100");
    List<Measurement> runs =
        LongStream.range(0, 8).mapToObj(seed -> study.repeat(seed)).flatMap(List::stream).toList();

    assertThat(Scenarios.mean(runs, "gderm", DagMetric.MAKESPAN_TO_HEFT)).isLessThan(0.85);
    assertThat(3 * Scenarios.mean(runs, "gderm", DagMetric.RESCHEDULES))
        .isLessThan(Scenarios.mean(runs, "on-change", DagMetric.RESCHEDULES))
        .isLessThan(Scenarios.mean(runs, "gderm-no-triggers", DagMetric.RESCHEDULES));
    assertThat(Scenarios.mean(runs, "gderm", DagMetric.TASKS_MOVED))
        .isLessThan(Scenarios.mean(runs, "gderm-no-domain", DagMetric.TASKS_MOVED))
        .isGreaterThan(Scenarios.mean(runs, "gderm-strict-horizon", DagMetric.TASKS_MOVED));
    assertThat(Scenarios.mean(runs, "gderm-strict-horizon", DagMetric.RESCHEDULES))
        .isLessThan(Scenarios.mean(runs, "on-change", DagMetric.RESCHEDULES) / 2);
  }

  /** The second resource changes at 1, while both have two tasks of 10 s. */
  @ParameterizedTest
  @CsvSource({"0.99, 0, 20.2", "0.2, 1, 46", "0, 1, 40"})
  void aChangeTriggersIfTheSlackCannotAbsorbIt(double speed, int reschedules, double makespan) {
    Dag dag =
        new DagBuilder("four").task("a", 10).task("b", 10).task("c", 10).task("d", 10).build();
    List<Resource> resources =
        List.of(
            Resource.steady("1", 1, 1),
            new Resource("2", 1, List.of(new Step(0, 1), new Step(1, speed))));

    ExecutionResult run = study(dag).run(DagPolicy.GDERM_NO_DYNAMICS, resources, 1);

    assertThat(run.reschedules()).isEqualTo(reschedules);
    assertThat(run.makespan()).isCloseTo(makespan, within(0.01));
  }

  /**
   * The fast resource of a chain has been restless. It slows down at once, and never changes again.
   */
  @Test
  void tasksThatAreLeftForLaterAreTakenUpWithoutAnotherChange() {
    DagBuilder chain = new DagBuilder("chain").task("0", 2);
    for (int task = 1; task < 10; task++) {
      chain
          .task(Integer.toString(task), 100)
          .dependency(Integer.toString(task - 1), Integer.toString(task), 0);
    }
    List<Step> steps =
        List.of(
            new Step(-3, 1),
            new Step(-2, 2),
            new Step(-1, 1),
            new Step(-0.5, 2),
            new Step(1e-3, 0.01));
    List<Resource> resources =
        List.of(new Resource("restless", 1, steps), Resource.steady("steady", 1, 1));

    ExecutionResult run = study(chain.build()).run(DagPolicy.GDERM, resources, 1);

    assertThat(run.attempts())
        .filteredOn(attempt -> attempt.resource() == 0)
        .extracting(Attempt::task)
        .containsExactly(0);
  }

  @Test
  void resourcesThatLeaveForGoodAreBadInput() {
    Dag dag = new DagBuilder("one").task("a", 10).build();

    assertThatThrownBy(
            () ->
                study(dag)
                    .run(
                        DagPolicy.GDERM,
                        List.of(new Resource("1", 1, List.of(new Step(0, 1), new Step(1, 0)))),
                        1))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("left for good");
  }
}
