package myrmex.colony.punctual;

import static myrmex.colony.heuristic.RandomWorkloads.NO_DEADLINE;
import static myrmex.colony.heuristic.RandomWorkloads.task;
import static myrmex.colony.heuristic.RandomWorkloads.vms;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import myrmex.colony.Algorithm;
import myrmex.colony.Goal;
import myrmex.colony.Task;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.deadline.Deadlines;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.heuristic.RandomWorkloads;
import myrmex.core.dag.DagBuilder;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PunctualityTest {
  /** Improves the timeline, checks what is promised of the result, and counts its late tasks. */
  private static int lateAfter(Workload workload, Goal goal, Timeline given) {
    Timeline improved = Punctuality.improve(workload, goal, given, 1);
    assertThat(TimelineCheck.faultOf(workload, improved)).isEmpty();
    assertThat(goal.value(workload, improved))
        .isLessThanOrEqualTo(Deadlines.latest(goal.value(workload, given)));
    assertThat(improved.makespan(workload)).isLessThanOrEqualTo(Deadlines.latest(goal.deadline()));
    return Punctuality.lateTasks(workload, improved);
  }

  private static Timeline longestFirst(Workload workload) {
    return ListScheduling.of(workload, Algorithm.LONGEST_FIRST);
  }

  @Property(seed = "1", tries = 400)
  void theTimelineStaysValidAndNoWorseForAnyGoal(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 25) int tasks,
      @ForAll @IntRange(min = 1, max = 5) int machines,
      @ForAll boolean dependencies,
      @ForAll Goal.Objective objective,
      @ForAll boolean byPeriods) {
    Workload workload = RandomWorkloads.of(seed, tasks, machines, dependencies);
    Timeline given = longestFirst(workload);
    double end = given.makespan(workload);
    Goal goal =
        new Goal(
            objective,
            objective == Goal.Objective.COST ? 1.1 * end : NO_DEADLINE,
            byPeriods ? end / 3 : 0);
    assertThat(lateAfter(workload, goal, given))
        .isLessThanOrEqualTo(Punctuality.lateTasks(workload, given));
  }

  @Example
  void aTimelineWithoutALateTaskIsReturnedAsItIs() {
    Workload workload = RandomWorkloads.of(List.of(task(1, 1, 0, 5)), vms(1, 1, 1, 1));
    Timeline given = longestFirst(workload);
    assertThat(Punctuality.improve(workload, Goal.MAKESPAN, given, 1)).isSameAs(given);
  }

  @Example
  void tasksThatAreAlikeRunByDeadline() {
    // 16 run at a time. One more is due after the first hour than can be ready by then.
    List<Task> tasks =
        IntStream.range(0, 64).mapToObj(i -> task(1, 1, 0, i == 0 ? 1 : 4 - (i >> 4))).toList();
    Workload workload = RandomWorkloads.of(tasks, vms(1, 1, 16, 1));
    assertThat(Punctuality.lateTasks(workload, longestFirst(workload))).isEqualTo(32);
    assertThat(lateAfter(workload, Goal.MAKESPAN, longestFirst(workload))).isEqualTo(1);
  }

  @Property(seed = "1", tries = 5)
  void aFewUrgentTasksInALargeBatchAreAllOnTime(@ForAll long seed, @ForAll boolean forCost) {
    SplittableRandom random = new SplittableRandom(seed);
    List<Task> tasks = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      double seconds = random.nextDouble(10, 300);
      tasks.add(task(seconds, 1 << random.nextInt(3), 0, i < 15 ? seconds + 200 : NO_DEADLINE));
    }
    Workload workload = RandomWorkloads.of(tasks, vms(10, 1, 8, 1), vms(5, 2, 16, 5));
    Timeline given = longestFirst(workload);
    assertThat(Punctuality.lateTasks(workload, given)).isGreaterThan(10);
    Goal goal =
        forCost
            ? new Goal(Goal.Objective.COST, 1.02 * given.makespan(workload), 3600)
            : Goal.MAKESPAN;
    assertThat(lateAfter(workload, goal, given)).as("%s", goal).isZero();
  }

  @Example
  void anUrgentTaskTakesItsParentAlong() {
    DagBuilder dag = new DagBuilder("chain").task("long", 1).task("parent", 1).task("urgent", 1);
    Workload workload =
        RandomWorkloads.of(
                List.of(task(9, 1, 0, NO_DEADLINE), task(1, 1, 0, NO_DEADLINE), task(1, 1, 0, 2)),
                vms(1, 1, 1, 1))
            .following(dag.dependency("parent", "urgent", 0).build());
    assertThat(Punctuality.lateTasks(workload, longestFirst(workload))).isEqualTo(1);
    assertThat(lateAfter(workload, Goal.MAKESPAN, longestFirst(workload))).isZero();
  }

  @Example
  void aTaskStaysLateWhereOnlyALongerMakespanWouldHelp() {
    // The urgent task needs the whole VM at time 1, in the midst of the one that sets the makespan.
    Workload workload =
        RandomWorkloads.of(List.of(task(10, 1, 0, NO_DEADLINE), task(1, 2, 1, 2)), vms(1, 1, 2, 1));
    assertThat(lateAfter(workload, Goal.MAKESPAN, longestFirst(workload))).isEqualTo(1);
  }
}
