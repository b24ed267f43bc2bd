package myrmex.colony.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import myrmex.colony.Improvement;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.Task;
import myrmex.colony.Timeline;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Bound;
import myrmex.colony.timeline.Colony;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import myrmex.gpu.Device;
import org.apache.commons.lang3.SerializationUtils;
import org.junit.jupiter.api.Test;

class GraphColonyTest {
  private static final Tactics ANTS_ONLY =
      new Tactics(Tactics.ALL.mechanisms(), true, false, Device.CPU);

  private static Round steps(int number, long steps) {
    return new Round(7, number, 2, 0, steps, 4);
  }

  private static Colony.Findings search(Workload workload, Tactics tactics, long steps)
      throws InterruptedException {
    Colony colony = new GraphColony(workload, tactics);
    return colony.improve(colony.start(), steps(0, steps), 0, 1, 0);
  }

  @Test
  void heftGivesThePapersSchedule() {
    Timeline heft = Heft.of(Workloads.paper());

    assertThat(heft.assignment()).containsExactly(2, 0, 2, 1, 2, 1, 2, 0, 1, 1);
    assertThat(heft.starts()).containsExactly(0, 27, 9, 18, 28, 26, 38, 57, 56, 73);
  }

  @Test
  void thePapersExampleIsSolvedAndProven() throws InterruptedException {
    Colony.Findings found = search(Workloads.paper(), Tactics.ALL, 1 << 20);

    assertThat(found.standing().value()).isEqualTo(73);
    assertThat(found.standing().bound()).isEqualTo(new Bound(73, LowerBound.Source.SEARCH));
    assertThat(found.history()).extracting(Improvement::value).endsWith(73.0);
    assertThat(found.steps()).as("it ends once it has the proof").isLessThan(1 << 20);
    assertThat(search(Workloads.paper(), ANTS_ONLY, 5000).standing().bound().value())
        .isLessThan(73);
  }

  @Test
  void everyRoundGivesAValidTimelineThatIsNoLongerThanHefts() throws InterruptedException {
    for (int seed = 0; seed < 320; seed++) {
      Workload workload = Workloads.random(seed, 1 + seed % 37, 1 + seed % 13);
      SplittableRandom random = new SplittableRandom(-seed);
      Set<Mechanism> mechanisms = EnumSet.allOf(Mechanism.class);
      mechanisms.removeIf(mechanism -> random.nextInt(3) == 0);
      Colony colony =
          new GraphColony(
              workload, new Tactics(mechanisms, seed % 5 > 0, seed % 3 > 0, Device.CPU));
      Timeline heft = Heft.of(workload);
      assertThat(TimelineCheck.faultOf(workload, heft)).as("seed %d", seed).isEmpty();
      double known = heft.makespan(workload);
      Standing standing = colony.start();
      for (int round = 0; round < 2; round++) {
        standing = colony.improve(standing, steps(round, 500), 0, 1, 0).standing();

        assertThat(TimelineCheck.faultOf(workload, standing.best())).as("seed %d", seed).isEmpty();
        assertThat(standing.value())
            .isEqualTo(standing.best().makespan(workload))
            .isBetween(standing.bound().value(), known);
        assertThat(standing.trails()).hasSameSizeAs(colony.start().trails());
        known = standing.value();
      }
    }
  }

  @Test
  void theAntsAloneFindTheOptimumOfSmallWorkloads() throws InterruptedException {
    int missedByHeft = 0;
    for (int seed = 0; seed < 100; seed++) {
      Workload workload = Workloads.random(seed, 6, 2);
      double optimum = Workloads.optimum(workload) * (1 + 1e-13);

      assertThat(search(workload, ANTS_ONLY, 5000).standing().value())
          .as("seed %d", seed)
          .isLessThanOrEqualTo(optimum);
      missedByHeft += Heft.of(workload).makespan(workload) > optimum ? 1 : 0;
    }
    assertThat(missedByHeft).isGreaterThan(10);
  }

  @Test
  void aRoundInStepsIsTheSameOnAnyCoresAndInACopy() throws InterruptedException {
    for (int seed = 0; seed < 12; seed++) {
      GraphColony colony = new GraphColony(Workloads.random(seed, 30, 4), Tactics.ALL);
      Colony.Findings one = colony.improve(colony.start(), steps(0, 12_000), 1, 1, 0);
      Colony.Findings three =
          SerializationUtils.clone(colony).improve(colony.start(), steps(0, 12_000), 1, 3, 0);

      assertThat(three.standing().best()).isEqualTo(one.standing().best());
      assertThat(three.standing().trails()).isEqualTo(one.standing().trails());
      assertThat(three.steps()).isEqualTo(one.steps());
    }
  }

  @Test
  void aRoundEndsAtAValueThatIsGoodEnoughOrByAnInterrupt() throws InterruptedException {
    Colony colony = new GraphColony(Workloads.paper(), ANTS_ONLY);
    Round endless = new Round(1, 0, 1, Long.MAX_VALUE, 0, 0);

    assertThat(colony.improve(colony.start(), endless, 0, 2, 75).standing().value())
        .isLessThanOrEqualTo(75);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> colony.improve(colony.start(), endless, 0, 2, 0))
        .isInstanceOf(InterruptedException.class);
  }

  @Test
  void aFewTasksUseTheFastestOfVeryManyMachines() {
    Fleet fleet =
        new Fleet(
            List.of(
                new VmType("slow", 99_000, 1, 1, 1, 1, null),
                new VmType("fast", 1000, 2, 1, 1, 1, null)));
    Workload workload = Workload.of(fleet, Collections.nCopies(5, Task.of("t", 10, 0, 0)));
    Standing start = new GraphColony(workload, Tactics.ALL).start();

    assertThat(TimelineCheck.faultOf(workload, start.best())).isEmpty();
    assertThat(start.value()).isEqualTo(5).isEqualTo(start.bound().value());
  }

  @Test
  void aTaskNeedsAMachineThatOpens() {
    double never = Double.POSITIVE_INFINITY;

    assertThatThrownBy(
            () -> Heft.of(Workloads.paper().openingAt(new double[] {never, never, never})))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("fits no machine");
  }
}
