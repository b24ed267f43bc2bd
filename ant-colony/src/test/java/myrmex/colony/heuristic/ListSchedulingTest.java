package myrmex.colony.heuristic;

import static myrmex.colony.heuristic.RandomWorkloads.NO_DEADLINE;
import static myrmex.colony.heuristic.RandomWorkloads.task;
import static myrmex.colony.heuristic.RandomWorkloads.vms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import myrmex.colony.Algorithm;
import myrmex.colony.Problem;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.timeline.TimelineBuilder;
import myrmex.core.BadInputException;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class ListSchedulingTest {
  private static final List<Algorithm> BASELINES =
      List.of(Algorithm.values()).stream()
          .filter(algorithm -> !algorithm.searches() && algorithm != Algorithm.HEFT)
          .toList();

  @Property(seed = "1", tries = 300)
  void everyTimelinePassesTheCheck(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 40) int tasks,
      @ForAll @IntRange(min = 1, max = 7) int machines,
      @ForAll boolean dependencies) {
    Workload workload = RandomWorkloads.of(seed, tasks, machines, dependencies);
    for (Algorithm algorithm : BASELINES) {
      assertThat(TimelineCheck.faultOf(workload, ListScheduling.of(workload, algorithm))).isEmpty();
    }
    Timeline dispatched = Dispatcher.schedule(workload, ListScheduling.shortestTimes(workload));
    assertThat(TimelineCheck.faultOf(workload, dispatched)).isEmpty();
  }

  @Property(seed = "1", tries = 100)
  void onWholeMachinesTheyAreThePlainHeuristics(@ForAll long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    double[][] times = new double[20][];
    for (int task = 0; task < times.length; task++) {
      times[task] = random.doubles(4, 1, 100).toArray();
    }
    Problem problem = Problem.ofMatrix(times);
    Workload workload = Workload.of(problem);
    assertThat(BASELINES.stream().map(name -> ListScheduling.of(workload, name).assignment()))
        .containsExactly(
            MinMin.schedule(problem).assignment(),
            Heuristics.roundRobin(problem).assignment(),
            Heuristics.minimumCompletionTime(problem).assignment(),
            Heuristics.longestFirst(problem).assignment(),
            Heuristics.maxMin(problem).assignment(),
            Heuristics.sufferage(problem).assignment());
  }

  @Property(seed = "1", tries = 200)
  void noDispatchedTaskWaitsWhileAMachineHasRoomForIt(@ForAll long seed) {
    Workload workload = RandomWorkloads.of(seed, 40, 4, false);
    Timeline timeline = Dispatcher.schedule(workload, ListScheduling.shortestTimes(workload));
    TimelineBuilder builder = new TimelineBuilder(workload);
    for (int task = 0; task < workload.tasks(); task++) {
      builder.place(task, timeline.machineOf(task), timeline.start(task));
    }
    for (int task = 0; task < workload.tasks(); task++) {
      for (int machine = 0; machine < workload.machines(); machine++) {
        if (workload.time(task, machine) > 0) {
          assertThat(builder.earliest(task, machine)).isGreaterThanOrEqualTo(timeline.start(task));
        }
      }
    }
  }

  @Example
  void theyFillAMachineSideBySide() {
    Workload workload =
        RandomWorkloads.of(Collections.nCopies(64, task(1, 1, 0, NO_DEADLINE)), vms(1, 1, 16, 1));
    assertThat(BASELINES)
        .allSatisfy(
            name -> assertThat(ListScheduling.of(workload, name).makespan(workload)).isEqualTo(4));
  }

  @Example
  void onlyTheQuadraticOnesRefuseALargeBatch() {
    Workload workload =
        RandomWorkloads.of(
            Collections.nCopies(32_000, task(1, 1, 0, NO_DEADLINE)), vms(100, 1, 16, 1));
    for (Algorithm name : BASELINES) {
      if (name == Algorithm.MAX_MIN || name == Algorithm.SUFFERAGE) {
        assertThatThrownBy(() -> ListScheduling.of(workload, name))
            .isInstanceOf(BadInputException.class)
            .hasMessageContaining("6,324 tasks, not 32,000");
      } else {
        assertThat(ListScheduling.of(workload, name).makespan(workload)).isEqualTo(20);
      }
    }
  }
}
