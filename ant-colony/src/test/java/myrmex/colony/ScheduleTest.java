package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import myrmex.core.Fleet;
import myrmex.core.VmType;
import org.junit.jupiter.api.Test;

class ScheduleTest {
  private final Problem problem =
      Problem.ofFleet(
          new Fleet(
              List.of(
                  new VmType("slow", 1, 0.5, 0.1, 1, 0, null),
                  new VmType("fast", 1, 2, 1, 1, 0, null))),
          List.of(Task.of("a", 3, 0.1, 1), Task.of("b", 8, 0.5, 0), Task.of("c", 2, 0, 0)));

  @Test
  void aLoadIsTheSumOfDurationsOverSpeed() {
    Schedule schedule = Schedule.evaluate(problem, new int[] {0, 1, 1});
    assertThat(List.of(schedule.load(0), schedule.load(1), schedule.makespan()))
        .containsExactly(6.0, 5.0, 6.0);
  }

  @Test
  void aBrokenAssignmentIsRejected() {
    assertThatThrownBy(() -> Schedule.evaluate(problem, new int[] {0, 0, 1}))
        .hasMessage("task 1 does not fit machine 0");
    assertThatThrownBy(() -> Schedule.evaluate(problem, new int[] {0, 1, 2}))
        .hasMessage("task 2 is on machine 2, and there are 2");
    assertThatThrownBy(() -> Schedule.evaluate(problem, new int[] {0, 1}))
        .hasMessage("the assignment places 2 tasks of 3");
  }
}
