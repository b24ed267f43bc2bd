package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.heuristic.RandomWorkloads;
import myrmex.core.BadInputException;
import myrmex.gpu.Device;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimelineSchedulerTest {
  private static final Workload SHARED =
      RandomWorkloads.of(
          IntStream.range(0, 50)
              .mapToObj(
                  task ->
                      RandomWorkloads.task(
                          10 + 90 * Math.abs(Math.sin(task)),
                          1 + task % 4,
                          task,
                          RandomWorkloads.NO_DEADLINE))
              .toList(),
          RandomWorkloads.vms(3, 1, 5, 1));

  private static Scheduler scheduler() {
    return new Scheduler().budget(Budget.ofSteps(200, 2, 2, 3)).device(Device.CPU);
  }

  @ParameterizedTest
  @EnumSource(Goal.Objective.class)
  void theBoundsHoldAgainstEveryAlgorithm(Goal.Objective objective) throws Exception {
    for (long seed = 0; seed < 40; seed++) {
      Workload workload = RandomWorkloads.of(seed, 12, 3, seed % 2 == 0);
      double loose = 2 * scheduler().algorithm(Algorithm.MCT).solve(workload).makespan();
      Scheduler asked =
          switch (objective) {
            case MAKESPAN -> scheduler();
            case COST -> scheduler().cheapestWithin(loose);
            case MEAN_WAIT -> scheduler().leastMeanWait();
          };

      TimelineSolution best = asked.solve(workload);

      assertThat(best.goal().objective()).isEqualTo(objective);
      assertThat(best.bound()).as("seed %d", seed).isLessThanOrEqualTo(best.value());
      assertThat(best.history())
          .map(Improvement::value)
          .isNotEmpty()
          .isSortedAccordingTo(Comparator.reverseOrder());
      for (Algorithm baseline : Algorithm.values()) {
        if (!baseline.searches()) {
          Timeline other = scheduler().algorithm(baseline).solve(workload).timeline();
          double end = other.makespan(workload);
          assertThat(best.makespanBound())
              .as("seed %d", seed)
              .isLessThanOrEqualTo(end * (1 + 1e-9));
          if (end <= best.goal().deadline()) {
            assertThat(best.bound())
                .as("seed %d", seed)
                .isLessThanOrEqualTo(best.goal().value(workload, other) * (1 + 1e-9));
          }
        }
      }
    }
  }

  @Test
  void aPlainWorkloadGetsTheSolutionOfItsProblem() throws Exception {
    Problem problem = SHARED.problem();
    Solution expected = scheduler().solve(problem);

    TimelineSolution found = scheduler().solve(Workload.of(problem));

    assertThat(found.timeline().assignment()).isEqualTo(expected.schedule().assignment());
    assertThat(found.value()).isEqualTo(expected.makespan());
    assertThat(found.bound()).isEqualTo(expected.lowerBound());
    assertThat(found.assignment()).isPresent();
  }

  @Test
  void aWideGapEndsTheSearchBeforeItsRounds() throws Exception {
    assertThat(scheduler().solve(SHARED).rounds()).isEqualTo(3);
    assertThat(scheduler().stopAtGap(10).solve(SHARED).rounds()).isZero();
  }

  @Test
  void aStoredCheckpointGoesOnToTheSameTimelineAndOnlyForItsOwnWork() throws Exception {
    List<byte[]> stored = new ArrayList<>();
    TimelineSolution unbroken =
        scheduler().checkpoints(checkpoint -> stored.add(bytesOf(checkpoint))).solve(SHARED);
    Checkpoint first = read(stored.get(0));

    TimelineSolution resumed = scheduler().resume(first).solve(SHARED);

    assertThat(resumed.timeline()).isEqualTo(unbroken.timeline());
    assertThat(resumed.steps()).isEqualTo(unbroken.steps());
    double[] other = new double[SHARED.tasks()];
    other[0] = 1;
    assertForeign(scheduler().resume(first), SHARED.releasedAt(other));
    assertForeign(scheduler().resume(first), SHARED.exclusive());
    assertForeign(scheduler().resume(first), Workload.of(SHARED.problem()));
    assertForeign(scheduler().resume(first).billing(60), SHARED);
    assertForeign(scheduler().resume(first).leastMeanWait(), SHARED);
  }

  private static void assertForeign(Scheduler scheduler, Workload workload) {
    assertThatThrownBy(() -> scheduler.solve(workload))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the checkpoint is of other");
  }

  @Test
  void aDamagedCheckpointIsRefusedByName() throws Exception {
    List<byte[]> stored = new ArrayList<>();
    scheduler().checkpoints(checkpoint -> stored.add(bytesOf(checkpoint))).solve(SHARED);
    byte[] whole = stored.get(0);

    for (int place = 0; place < whole.length; place += 1 + place / 400) {
      byte[] flipped = whole.clone();
      flipped[place] ^= 0x41;
      for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, place))) {
        assertThatThrownBy(() -> read(damaged))
            .isInstanceOf(BadInputException.class)
            .hasMessageStartingWith("stored ");
      }
    }
  }

  @Test
  void anOwnTimelineIsChecked() {
    Scheduler allAtOnce =
        scheduler()
            .algorithm(
                (workload, goal, seed, time) ->
                    new Timeline(new int[workload.tasks()], new double[workload.tasks()]));

    assertThatThrownBy(() -> allAtOnce.solve(SHARED))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("task 1 starts at 0, before its release at 1");
  }

  private static byte[] bytesOf(Checkpoint checkpoint) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    checkpoint.writeTo(out);
    return out.toByteArray();
  }

  private static Checkpoint read(byte[] bytes) throws IOException {
    return Checkpoint.readFrom(new ByteArrayInputStream(bytes), "stored");
  }
}
