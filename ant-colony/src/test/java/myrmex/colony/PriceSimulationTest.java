package myrmex.colony;

import static myrmex.colony.heuristic.RandomWorkloads.NO_DEADLINE;
import static myrmex.colony.heuristic.RandomWorkloads.task;
import static myrmex.colony.heuristic.RandomWorkloads.vms;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import myrmex.colony.heuristic.RandomWorkloads;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class PriceSimulationTest {
  private static final double FIXED = Double.POSITIVE_INFINITY;

  @Property(seed = "1", tries = 200)
  void theUsersChoicesAreAValidTimeline(@ForAll long seed, @ForAll boolean dependencies) {
    Workload workload = RandomWorkloads.of(seed, 30, 5, dependencies);
    Timeline chosen =
        PriceSimulation.run(workload, 1, new Goal(Goal.Objective.MAKESPAN, NO_DEADLINE, 1))
            .timeline();
    assertThat(TimelineCheck.faultOf(workload, chosen)).isEmpty();
  }

  /** Sixteen tasks of an hour. Each VM holds four, and the first costs half as much. */
  private static Workload hours(double deadline) {
    return RandomWorkloads.of(
        Collections.nCopies(16, task(3600, 1, 0, deadline)), vms(1, 1, 4, 1), vms(1, 1, 4, 2));
  }

  @Example
  void usersShareTheCheapestVmWhileItMeetsTheirDeadlines() {
    Timetable patient = PriceSimulation.run(hours(NO_DEADLINE), FIXED, Goal.MAKESPAN);
    assertThat(patient.makespan()).isEqualTo(4 * 3600);
    assertThat(patient.usersCost()).isCloseTo(4, within(1e-9));
    Timetable hurried = PriceSimulation.run(hours(3 * 3600), FIXED, Goal.MAKESPAN);
    assertThat(hurried.violations()).isZero();
    assertThat(hurried.usersCost()).isCloseTo(3 + 2, within(1e-9));
  }

  @Example
  void elasticPricesRiseOnTheBusyTypeAndSpreadTheLoad() {
    Workload workload = hours(NO_DEADLINE);
    Timetable elastic = PriceSimulation.run(workload, 1, Goal.MAKESPAN);
    assertThat(elastic.price(0)).isGreaterThan(workload.problem().price(0));
    assertThat(elastic.price(1)).isLessThan(workload.problem().price(1));
    assertThat(elastic.makespan()).isEqualTo(3 * 3600);
  }
}
