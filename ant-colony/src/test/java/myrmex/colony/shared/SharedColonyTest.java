package myrmex.colony.shared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.Task;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.graph.Workloads;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.gpu.Device;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SharedColonyTest {
  private static final Tactics ANTS =
      new Tactics(Tactics.ALL.mechanisms(), true, false, Device.CPU);

  private static Standing search(Workload workload, Tactics tactics, long steps, int cores)
      throws InterruptedException {
    SharedColony colony = new SharedColony(workload, tactics);
    Standing found =
        colony.improve(colony.start(), new Round(1, 0, 1, 0, steps, 2), 0, cores, 0).standing();
    assertThat(TimelineCheck.faultOf(workload, found.best())).isEmpty();
    assertThat(found.value()).isEqualTo(found.best().makespan(workload));
    assertThat(found.value()).isLessThanOrEqualTo(colony.start().value());
    return found;
  }

  private static VmType vms(int count, double speed, double cpu, double memory) {
    return new VmType("vm", count, speed, cpu, memory, 1, null);
  }

  private static Workload alike(int tasks, double cpu, VmType... types) {
    return Workload.of(
        new Fleet(List.of(types)), Collections.nCopies(tasks, Task.of("t", 3600, cpu, 0)));
  }

  private static Workload mixed(int tasks, VmType... types) {
    Random random = new Random(3);
    return Workload.of(
        new Fleet(List.of(types)),
        IntStream.range(0, tasks)
            .mapToObj(
                task ->
                    Task.of(
                        "t",
                        random.nextDouble(300, 3600),
                        random.nextInt(1, 7),
                        random.nextInt(1, 25)))
            .toList());
  }

  @ParameterizedTest(name = "{0} tasks of {1} on a VM of {2} take {3} h")
  @CsvSource({"64,1,16,4", "65,1,16,5", "100,0.1,1,10", "100,3,8,50", "99,0.3333333333333333,1,33"})
  void equalTasksAreProvenAtOnce(int tasks, double cpu, double size, double hours) {
    Standing start = new SharedColony(alike(tasks, cpu, vms(1, 1, size, 1)), ANTS).start();
    assertThat(start.value()).isEqualTo(3600 * hours);
    assertThat(start.bound().value()).isEqualTo(start.value());
  }

  @Test
  void countingProvesWhatTheWorkAloneDoesNot() throws InterruptedException {
    // In three hours the VMs end 4 × 3 and 4 × 3 tasks, and the faster one ends four more soon
    // after.
    Standing found = search(alike(25, 1, vms(1, 1, 4, 1), vms(1, 1.3, 4, 1)), ANTS, 20_000, 1);
    assertThat(found.value()).isCloseTo(4 * 3600 / 1.3, withinPercentage(1e-9));
    assertThat(found.bound().value()).isEqualTo(found.value());
  }

  @Test
  void theBoundSeesCoresThatNoFillingCanUse() {
    Random random = new Random(1);
    List<Task> tasks =
        IntStream.range(0, 400)
            .mapToObj(task -> Task.of("t", random.nextDouble(10, 100), 3 + task % 2 * 0.5, 1))
            .toList();
    Standing start =
        new SharedColony(Workload.of(new Fleet(List.of(vms(2, 1, 8, 8))), tasks), ANTS).start();
    assertThat(start.bound().source()).isEqualTo(LowerBound.Source.FILLINGS);
    assertThat(start.bound().value())
        .isCloseTo(
            tasks.stream().mapToDouble(Task::durationSeconds).sum() / 4, withinPercentage(0.05));
  }

  @Test
  void noBoundPassesTheOptimumAndTheAntsMostlyFindIt() throws InterruptedException {
    int optimal = 0;
    int cases = 300;
    for (int seed = 0; seed < cases; seed++) {
      Workload workload = Workloads.independent(seed, 1 + seed % 6, 1 + seed % 7 % 3);
      double optimum = Workloads.optimum(workload);
      Standing found = search(workload, ANTS, 30_000, 1);
      assertThat(found.bound().value())
          .as("seed %d", seed)
          .isLessThanOrEqualTo(optimum * (1 + 2e-9));
      optimal += found.value() <= optimum * (1 + 1e-9) ? 1 : 0;
    }
    assertThat(optimal).isGreaterThan(cases * 97 / 100);
  }

  @Test
  void aFewTasksAreSolvedExactly() throws InterruptedException {
    for (int seed = 0; seed < 40; seed++) {
      Workload workload = Workloads.independent(seed, 6, 2);
      Standing found = search(workload, Tactics.ALL, 200_000, 1);
      assertThat(found.value()).isLessThanOrEqualTo(Workloads.optimum(workload) * (1 + 1e-9));
      assertThat(found.bound().value()).as("seed %d", seed).isGreaterThanOrEqualTo(found.value());
    }
  }

  @Test
  void largerWorkloadsOfEveryKindGetValidTimelines() throws InterruptedException {
    for (int seed = 0; seed < 40; seed++) {
      Workload workload = Workloads.independent(seed, 150, 1 + seed * 4);
      Standing found = search(workload, ANTS, seed % 2 == 0 ? 10 : 30_000, 1);
      assertThat(found.bound().value()).isLessThanOrEqualTo(found.value());
    }
  }

  @Test
  void aBatchThatWasCutFromFullVmsIsPutTogetherAgain() throws InterruptedException {
    Random random = new Random(2);
    List<Task> tasks = new ArrayList<>();
    for (int vm = 0; vm < 6; vm++) {
      for (int cores : new int[] {1, 3, 4}) {
        for (int left = 10_000; left > 0; ) {
          int seconds = Math.min(left, random.nextInt(50, 900));
          tasks.add(Task.of("t", seconds, cores, 1));
          left -= seconds;
        }
      }
    }
    Standing found =
        search(Workload.of(new Fleet(List.of(vms(6, 1, 8, 8))), tasks), ANTS, 400_000, 1);
    assertThat(found.bound().value()).isEqualTo(10_000);
    assertThat(found.value()).isLessThan(10_050);
  }

  @Test
  void stepsGiveTheSameTimelineOnAnyNumberOfThreads() throws InterruptedException {
    Workload workload = mixed(1500, vms(40, 1, 8, 32), vms(40, 1.5, 16, 32));
    assertThat(search(workload, ANTS, 60_000, 3).best())
        .isEqualTo(search(workload, ANTS, 60_000, 1).best());
  }

  @ParameterizedTest
  @EnumSource
  void eachMechanismChangesTheSearch(Mechanism off) throws InterruptedException {
    Workload workload = mixed(300, vms(3, 1, 8, 32), vms(3, 1.3, 16, 32));
    Set<Mechanism> others = EnumSet.complementOf(EnumSet.of(off));
    Standing without = search(workload, new Tactics(others, true, false, Device.CPU), 300_000, 1);
    Standing with = search(workload, ANTS, 300_000, 1);
    assertThat(without.best()).isNotEqualTo(with.best());
    assertThat(with.value()).isLessThan(new SharedColony(workload, ANTS).start().value());
  }

  @Test
  void aFleetOfMoreTypesThanTheProgrammeTakesStillHasANearBound() throws InterruptedException {
    VmType[] types =
        IntStream.range(0, 300).mapToObj(i -> vms(1, 1 + i / 300.0, 8, 64)).toArray(VmType[]::new);
    Standing found = search(mixed(6000, types), ANTS, 200_000, 1);
    assertThat(found.value() / found.bound().value()).isBetween(1.0, 1.1);
  }
}
