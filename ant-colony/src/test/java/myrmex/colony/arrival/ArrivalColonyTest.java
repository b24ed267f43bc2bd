package myrmex.colony.arrival;

import static myrmex.colony.heuristic.RandomWorkloads.NO_DEADLINE;
import static myrmex.colony.heuristic.RandomWorkloads.task;
import static myrmex.colony.heuristic.RandomWorkloads.vms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import myrmex.colony.Algorithm;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.Task;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.heuristic.ListScheduling;
import myrmex.colony.heuristic.RandomWorkloads;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.colony.timeline.TimelineBuilder;
import myrmex.gpu.Device;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.lang3.SerializationUtils;

class ArrivalColonyTest {
  private static final Tactics ANTS_ONLY =
      new Tactics(Tactics.ALL.mechanisms(), true, false, Device.CPU);

  private static Standing search(ArrivalColony colony, long steps, int cores)
      throws InterruptedException {
    Standing standing = colony.start();
    for (int round = 0; round < 2; round++) {
      standing =
          colony.improve(standing, new Round(1, round, 2, 0, steps, 1), 0, cores, 0).standing();
    }
    return standing;
  }

  @Property(seed = "1", tries = 250)
  void theBoundIsBelowBruteForceAndTheCompleteSearchMeetsIt(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 6) int tasks,
      @ForAll @IntRange(min = 1, max = 2) int machines,
      @ForAll boolean dependencies) {
    Workload workload = RandomWorkloads.of(seed, tasks, machines, dependencies);
    double optimum = bruteForce(workload);
    assertThat(new ArrivalColony(workload, ANTS_ONLY).start().bound().value())
        .isLessThanOrEqualTo(optimum * (1 + 1e-14));
    Standing exact = new ArrivalColony(workload, Tactics.ALL).start();
    assertThat(TimelineCheck.faultOf(workload, exact.best())).isEmpty();
    assertThat(exact.value()).isCloseTo(optimum, withinPercentage(1e-10));
    assertThat(exact.bound().value()).isBetween(optimum * (1 - 1e-10), optimum * (1 + 1e-14));
  }

  /** Every order of the tasks and every machine, each task in its first gap. */
  private static double bruteForce(Workload workload) {
    boolean[] placed = new boolean[workload.tasks()];
    return bruteForce(workload, new TimelineBuilder(workload), placed, placed.length);
  }

  private static double bruteForce(
      Workload workload, TimelineBuilder builder, boolean[] placed, int left) {
    double least = left == 0 ? builder.build().meanWait(workload) : Double.POSITIVE_INFINITY;
    for (int task = 0; task < placed.length; task++) {
      if (placed[task] || !Arrays.stream(workload.parents(task)).allMatch(p -> placed[p])) {
        continue;
      }
      for (int machine = 0; machine < workload.machines(); machine++) {
        double start = builder.earliest(task, machine);
        if (Double.isFinite(start)) {
          builder.place(task, machine, start);
          placed[task] = true;
          least = Math.min(least, bruteForce(workload, builder, placed, left - 1));
          placed[task] = false;
          builder.remove(task);
        }
      }
    }
    return least;
  }

  @Property(seed = "1", tries = 40)
  void theAntsAloneFindTheOptimumOfAFewIndependentTasks(@ForAll long seed)
      throws InterruptedException {
    Workload workload = RandomWorkloads.of(seed, 7, 2, false);
    assertThat(search(new ArrivalColony(workload, ANTS_ONLY), 300_000, 1).value())
        .isCloseTo(
            new ArrivalColony(workload, Tactics.ALL).start().value(), withinPercentage(1e-9));
  }

  @Property(seed = "1", tries = 120)
  void everyTimelinePassesTheCheckWithAnyMechanisms(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 60) int tasks,
      @ForAll @IntRange(min = 1, max = 6) int machines,
      @ForAll boolean dependencies,
      @ForAll Set<Mechanism> mechanisms,
      @ForAll boolean usesPheromone)
      throws InterruptedException {
    Workload workload = RandomWorkloads.of(seed, tasks, machines, dependencies);
    Tactics tactics = new Tactics(mechanisms, usesPheromone, false, Device.CPU);
    Standing found = search(new ArrivalColony(workload, tactics), 50_000, 1);
    assertThat(TimelineCheck.faultOf(workload, found.best())).isEmpty();
    assertThat(found.value())
        .isEqualTo(found.best().meanWait(workload))
        .isGreaterThanOrEqualTo(found.bound().value())
        .isLessThanOrEqualTo(ListScheduling.of(workload, Algorithm.MCT).meanWait(workload));
  }

  @Example
  void theBoundCountsTheRoomThatIsLeftOver() {
    // Two fit at a time, so they start at 0, 0, 10, 10, ... By area the bound is 195.
    Workload workload =
        RandomWorkloads.of(
            Collections.nCopies(100, task(10, 0.4, 0, NO_DEADLINE)), vms(1, 1, 1, 1));
    Standing start = new ArrivalColony(workload, Tactics.ALL).start();
    assertThat(start.value()).isEqualTo(245);
    assertThat(start.bound().source()).isEqualTo(LowerBound.Source.WORK);
    assertThat(start.bound().value()).isBetween(220.0, 245.0);
  }

  /** Long tasks trickle in, and every 100 s a burst of short ones comes. */
  private static Workload bursts() {
    SplittableRandom random = new SplittableRandom(1);
    List<Task> tasks = new ArrayList<>();
    for (int burst = 1; burst <= 8; burst++) {
      for (int i = 0; i < 200; i++) {
        tasks.add(task(random.nextDouble(2, 6), 1, 100 * burst, NO_DEADLINE));
      }
      for (int i = 0; i < 16; i++) {
        tasks.add(
            task(random.nextDouble(40, 60), 2, 100 * burst - random.nextDouble(20), NO_DEADLINE));
      }
    }
    return RandomWorkloads.of(tasks, vms(4, 1, 8, 1));
  }

  @Example
  void pricesHoldLongTasksBackBeforeABurst() {
    Workload workload = bursts();
    Tactics without =
        new Tactics(EnumSet.complementOf(EnumSet.of(Mechanism.PRICES)), true, true, Device.CPU);
    Standing priced = new ArrivalColony(workload, Tactics.ALL).start();
    assertThat(priced.value())
        .isLessThan(0.5 * new ArrivalColony(workload, without).start().value())
        .isLessThan(1.2 * priced.bound().value());
  }

  @Example
  void aRoundInStepsGivesTheSameOnAnyCoresAndOnACopy() throws InterruptedException {
    ArrivalColony colony = new ArrivalColony(bursts(), Tactics.ALL);
    Standing found = search(colony, 500_000, 1);
    assertThat(found.value()).isLessThan(colony.start().value());
    assertThat(search(SerializationUtils.clone(colony), 500_000, 3).best()).isEqualTo(found.best());
  }

  @Example
  void aTimedRoundOnSeveralCoresEndsAtAValueThatIsGoodEnough() throws InterruptedException {
    Workload workload = bursts();
    ArrivalColony colony = new ArrivalColony(workload, Tactics.ALL);
    double enough = colony.start().value() * 0.9999;
    Round aMinute = new Round(1, 0, 1, 60_000_000_000L, 0, 0);
    Standing found = colony.improve(colony.start(), aMinute, 0, 2, enough).standing();
    assertThat(found.value()).isLessThanOrEqualTo(enough);
    assertThat(TimelineCheck.faultOf(workload, found.best())).isEmpty();
  }
}
