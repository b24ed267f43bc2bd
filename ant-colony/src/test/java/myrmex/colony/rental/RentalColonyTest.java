package myrmex.colony.rental;

import static myrmex.colony.rental.Cases.type;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.colony.Bill;
import myrmex.colony.Goal;
import myrmex.colony.LowerBound;
import myrmex.colony.Mechanism;
import myrmex.colony.Task;
import myrmex.colony.TimelineCheck;
import myrmex.colony.Workload;
import myrmex.colony.graph.Heft;
import myrmex.colony.rental.Cases.Kind;
import myrmex.colony.search.Round;
import myrmex.colony.timeline.Standing;
import myrmex.colony.timeline.Tactics;
import myrmex.core.BadInputException;
import myrmex.core.Fleet;
import myrmex.core.dag.DagBuilder;
import myrmex.gpu.Device;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RentalColonyTest {
  private static final double HOUR = 3600;
  private static final double[] PERIODS = {0, 1, 2, 3, 10};
  private static final Tactics ANTS_ONLY =
      new Tactics(Tactics.ALL.mechanisms(), true, false, Device.CPU);

  private static Goal goal(double deadline, double period) {
    return new Goal(Goal.Objective.COST, deadline, period);
  }

  private static Standing solve(
      Workload workload, Goal goal, Tactics tactics, long steps, int cores)
      throws InterruptedException {
    RentalColony colony = new RentalColony(workload, goal, tactics);
    Standing found =
        colony.improve(colony.start(), new Round(7, 0, 1, 0, steps, 1), 0, cores, 0).standing();
    assertThat(TimelineCheck.faultOf(workload, found.best())).isEmpty();
    assertThat(found.best().makespan(workload)).isLessThanOrEqualTo(goal.deadline() * (1 + 1e-13));
    assertThat(found.value())
        .isEqualTo(Bill.of(workload, found.best(), goal.billingPeriod()).total())
        .isBetween(found.bound().value(), colony.start().value());
    assertThat(found.trails()).hasSameSizeAs(colony.start().trails());
    return found;
  }

  @Property(seed = "1", tries = 500)
  void noBoundPassesTheCheapestCostAndTheColonyFindsThatCost(
      @ForAll Kind kind,
      @ForAll @IntRange(min = 1, max = 4) int tasks,
      @ForAll @IntRange(min = 2, max = 5) int deadline,
      @ForAll @IntRange(max = 4) int billing,
      @ForAll long seed)
      throws InterruptedException {
    Workload workload = Cases.tiny(kind, tasks, seed);
    double period = PERIODS[billing];
    double cheapest = Cases.cheapest(workload, deadline, period);
    if (Double.isInfinite(cheapest)) {
      return;
    }
    Terms terms = Terms.of(workload, deadline, period);

    Standing found = solve(workload, goal(deadline, period), Tactics.ALL, 40_000, 1);

    assertThat(CostBound.of(terms, AreaPrices.of(terms)).value())
        .isLessThanOrEqualTo(cheapest + 1e-9);
    assertThat(CostBound.byFillings(terms).value()).isLessThanOrEqualTo(cheapest + 1e-9);
    assertThat(new Subsets(terms).cost()).isLessThanOrEqualTo(cheapest + 1e-9);
    assertThat(found.value()).isCloseTo(cheapest, within(1e-9));
    if (kind == Kind.SHARED || kind == Kind.EXCLUSIVE) {
      assertThat(found.bound().value()).isEqualTo(found.value());
    }
  }

  @Property(seed = "2", tries = 80)
  void everyTimelineIsValidAndOnTimeWhateverIsSwitchedOff(
      @ForAll Kind kind,
      @ForAll @IntRange(min = 1, max = 500) int tasks,
      @ForAll @IntRange(max = 3) int billing,
      @ForAll @IntRange(min = 130, max = 900) int percent,
      @ForAll Set<Mechanism> mechanisms,
      @ForAll long seed)
      throws InterruptedException {
    Workload workload = Cases.mixed(kind, tasks, seed);
    double deadline = Heft.of(workload).makespan(workload) * percent / 100;
    double period = new double[] {0, 0.1, 60, HOUR}[billing];

    solve(
        workload,
        goal(deadline, period),
        new Tactics(mechanisms, true, false, Device.CPU),
        60_000,
        1);
  }

  @Property
  void stepsGiveTheSameTimelineOnAnyCores(@ForAll Kind kind) throws InterruptedException {
    Workload workload = Cases.mixed(kind, 120, 3);
    Goal goal = goal(2 * Heft.of(workload).makespan(workload), 60);

    Standing one = solve(workload, goal, Tactics.ALL, 300_000, 1);
    Standing three = solve(workload, goal, Tactics.ALL, 300_000, 3);

    assertThat(three.best()).isEqualTo(one.best());
    assertThat(three.trails()).isEqualTo(one.trails());
  }

  @Property
  void theAntsLowerTheFirstCost(@ForAll Kind kind) throws InterruptedException {
    Workload workload = Cases.mixed(kind, 120, 3);
    Goal goal = goal(1.5 * Heft.of(workload).makespan(workload), 60);
    Tactics unseeded =
        new Tactics(EnumSet.complementOf(EnumSet.of(Mechanism.SEEDING)), true, false, Device.CPU);

    assertThat(solve(workload, goal, unseeded, 500_000, 1).value())
        .isLessThan(0.9 * new RentalColony(workload, goal, unseeded).start().value());
  }

  @Example
  void wholePeriodsProveTheCostOfTasksThatAreAlike() throws InterruptedException {
    for (int tasks : new int[] {64, 49}) {
      Workload workload = Cases.alike(tasks, HOUR, 1, type("big", 10, 1, 16, 0.8));

      Standing found = solve(workload, goal(2 * HOUR, HOUR), ANTS_ONLY, 1, 1);

      assertThat(found.value()).isCloseTo(3.2, within(1e-9)).isEqualTo(found.bound().value());
    }
  }

  @Example
  void fillingsProveThatOnlyTwoOfThreeCoresCanBeUsed() throws InterruptedException {
    Workload workload =
        Cases.alike(30, HOUR, 2, type("odd", 30, 1, 3, 1), type("even", 1, 1, 4, 1));

    Standing found = solve(workload, goal(HOUR, HOUR), ANTS_ONLY, 1, 1);

    assertThat(found.value()).isCloseTo(29, within(1e-9)).isEqualTo(found.bound().value());
    assertThat(found.bound().source()).isEqualTo(LowerBound.Source.FILLINGS);
  }

  @Example
  void aVmStartsLateSoThatItDoesNotWaitForARelease() throws InterruptedException {
    Workload workload =
        Cases.alike(2, HOUR / 2, 1, type("vm", 2, 1, 1, 1)).releasedAt(new double[] {0, 5 * HOUR});

    assertThat(solve(workload, goal(6 * HOUR, HOUR), ANTS_ONLY, 1, 1).value())
        .isCloseTo(1, within(1e-9));
  }

  @Example
  void aChainIsBoundedByTheFastVmsThatItsDeadlineNeeds() throws InterruptedException {
    DagBuilder chain = new DagBuilder("chain").task("t0", 1);
    IntStream.range(1, 20)
        .forEach(i -> chain.task("t" + i, 1).dependency("t" + (i - 1), "t" + i, 0));
    Workload workload =
        Cases.alike(20, HOUR, 1, type("slow", 9, 1, 1, 1), type("fast", 9, 2, 1, 6))
            .following(chain.build());

    Standing found = solve(workload, goal(15 * HOUR, 0), ANTS_ONLY, 100_000, 1);

    assertThat(found.value()).isCloseTo(10 * 1 + 10 * 3, within(1e-9));
    assertThat(found.bound().value()).isGreaterThan(39);
  }

  @Example
  void tasksThatMustRunAtOnceAreBoundedByAVmEach() throws InterruptedException {
    DagBuilder fork = new DagBuilder("fork").task("t0", 1);
    IntStream.range(1, 21).forEach(i -> fork.task("t" + i, 1).dependency("t0", "t" + i, 0));
    List<Task> tasks =
        IntStream.range(0, 21).mapToObj(i -> Task.of("t" + i, i == 0 ? 600 : 60, 0, 0)).toList();
    Workload workload =
        Workload.of(new Fleet(List.of(type("vm", 50, 1, 1, 1))), tasks).following(fork.build());

    Standing found = solve(workload, goal(720, HOUR), ANTS_ONLY, 1, 1);

    assertThat(found.value()).isCloseTo(10, within(1e-9)).isEqualTo(found.bound().value());
  }

  @Example
  void aDeadlineBelowTheBoundIsRefusedWithThatBound() {
    Workload workload = Cases.alike(3, 100, 1, type("vm", 2, 1, 1, 1));

    assertThatThrownBy(() -> new RentalColony(workload, goal(99, HOUR), Tactics.ALL))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("the deadline of 99: the makespan is at least 100.");
    assertThatThrownBy(() -> new RentalColony(workload, goal(199, HOUR), Tactics.ALL))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("no schedule can meet the deadline of 199");
  }

  @Example
  void extremeTimesPeriodsAndFleetsAreRentedFor() throws InterruptedException {
    for (double time : new double[] {0, 1e-200, 1e90}) {
      for (double period : new double[] {0, 1e-9, 1e95}) {
        Workload workload = Cases.alike(30, time, 1, type("vm", Fleet.MOST_VMS, 1, 4, 1));

        solve(workload, goal(3 * time, period), Tactics.ALL, 10_000, 1);
      }
    }
  }
}
