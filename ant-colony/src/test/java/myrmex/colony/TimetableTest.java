package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TimetableTest {
  private static final double NONE = Double.POSITIVE_INFINITY;

  private record Due(
      String id, double durationSeconds, double cpu, double memory, double deadlineSeconds)
      implements Task {
    Due(double duration, double deadline) {
      this("task", duration, 0, 0, deadline);
    }
  }

  /** A second costs 1. */
  private static Problem onVms(int count, List<Due> tasks) {
    return Problem.ofFleet(new Fleet(List.of(new VmType("vm", count, 1, 1, 1, 3600, null))), tasks);
  }

  @Example
  void tasksOnTimeRunFirstAndTheLateOnesAreRefunded() {
    Problem problem =
        onVms(1, List.of(new Due(1, NONE), new Due(10, 10), new Due(2, 12), new Due(3, 11)));
    Timetable table = Timetable.of(problem, Schedule.evaluate(problem, new int[4]));
    assertThat(IntStream.range(0, 4).mapToDouble(table::start))
        .containsExactly(15.0, 5.0, 3.0, 0.0);
    assertThat(IntStream.range(0, 4).mapToDouble(table::lateness))
        .containsExactly(0.0, 5.0, 0.0, 0.0);
    assertThat(table.violations()).isEqualTo(1);
    assertThat(List.of(table.usersCost(), table.providerRevenue())).containsExactly(16.0, 6.0);
  }

  @Property(seed = "6", tries = 100)
  void noOrderOnOneMachineHasFewerLateTasks(@ForAll long seed) {
    Random random = new Random(seed);
    List<Due> tasks =
        Stream.generate(() -> new Due(random.nextInt(9), random.nextInt(25))).limit(6).toList();
    Problem problem = onVms(1, tasks);
    assertThat(Timetable.of(problem, Schedule.evaluate(problem, new int[6])).violations())
        .isEqualTo(fewestLate(tasks, 0, 0));
  }

  private static int fewestLate(List<Due> tasks, int done, double clock) {
    return IntStream.range(0, tasks.size())
        .filter(task -> ((done >> task) & 1) == 0)
        .map(
            task -> {
              double end = clock + tasks.get(task).durationSeconds();
              return (end > tasks.get(task).deadlineSeconds() ? 1 : 0)
                  + fewestLate(tasks, done | (1 << task), end);
            })
        .min()
        .orElse(0);
  }

  @Example
  void theColonySpreadsUrgentTasksWithoutLengtheningTheSchedule() throws Exception {
    Problem problem =
        onVms(4, IntStream.range(0, 16).mapToObj(i -> new Due(5, i % 4 == 0 ? 5 : NONE)).toList());
    Solution solution = Instances.colony(100).solve(problem);
    assertThat(Timetable.of(problem, solution.minMin()).violations()).isEqualTo(3);
    assertThat(Timetable.of(problem, solution.schedule()).violations()).isZero();
    assertThat(solution.makespan()).isEqualTo(20);
  }

  @Example
  void elasticPricesRiseOnTheBusyTypeAndSpreadTheLoad() {
    Fleet fleet =
        new Fleet(
            List.of(
                new VmType("cheap", 2, 1, 1, 1, 3600, null),
                new VmType("dear", 2, 1, 1, 1, 7200, null)));
    Problem problem =
        Problem.ofFleet(fleet, Stream.generate(() -> new Due(1, NONE)).limit(400).toList());
    Timetable fixed = PriceSimulation.run(problem, NONE, NONE);
    assertThat(List.of(fixed.price(0), fixed.schedule().imbalance(), fixed.usersCost()))
        .containsExactly(1.0, 1.0, 400.0);

    // The prices meet where exp(x) = 2 exp(-x), and x is the cheap VMs' share above the mean load.
    Timetable elastic = PriceSimulation.run(problem, 1, NONE);
    assertThat(List.of(elastic.price(0), elastic.price(2)))
        .allMatch(price -> Math.abs(price - Math.sqrt(2)) < 0.01);
    assertThat(elastic.schedule().imbalance())
        .isBetween(Math.log(2) / 2 - 0.01, Math.log(2) / 2 + 0.01);
    assertThat(PriceSimulation.run(problem, NONE, 120).schedule().makespan()).isEqualTo(120);
  }
}
