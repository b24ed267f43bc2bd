package myrmex.grid.check;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.stream.Stream;
import myrmex.core.dag.Dag;
import myrmex.core.dag.DagBuilder;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CheckerTest {
  private static final Dag DAG =
      new DagBuilder("test").task("a", 2).task("b", 2).task("c", 1).dependency("a", "b", 3).build();

  /** The second halves its speed at 6, and is away from 10 to 20. */
  private static final List<Resource> RESOURCES =
      List.of(
          Resource.steady("1", 1, 1),
          new Resource(
              "2", 5, List.of(new Step(0, 1), new Step(6, 0.5), new Step(10, 0), new Step(20, 1))));

  private static final Attempt A = done(0, 0, 0, 2);
  private static final Attempt B = done(1, 1, 5, 8);
  private static final Attempt C = done(2, 0, 2, 3);

  private static Attempt done(int task, int resource, double start, double end) {
    return new Attempt(task, resource, 0, start, end, true);
  }

  private static void check(List<Attempt> attempts) {
    Checker.check(RESOURCES, List.of(new Checker.Executed(DAG, 0, attempts)));
  }

  @Test
  void aRightSchedulePassesAlsoWithALostAttempt() {
    assertThatCode(() -> check(List.of(A, B, C))).doesNotThrowAnyException();
    assertThatCode(
            () -> check(List.of(A, B, new Attempt(2, 1, 0, 9, 10, false), done(2, 0, 10, 11))))
        .doesNotThrowAnyException();
  }

  static Stream<Arguments> wrongSchedules() {
    return Stream.of(
        arguments(List.of(A, B), "never finishes"),
        arguments(List.of(A, B, C, done(2, 0, 3, 4)), "finishes twice"),
        arguments(List.of(A, done(1, 1, 1, 3), C), "before a parent has ended"),
        arguments(List.of(A, done(1, 1, 4, 6), C), "before its data has arrived"),
        arguments(List.of(A, new Attempt(1, 1, 4, 5, 8, true), C), "before its data has arrived"),
        arguments(List.of(A, done(1, 1, 5, 7), C), "as long as its work"),
        arguments(List.of(A, B, done(2, 0, 1, 2)), "overlaps"),
        arguments(List.of(A, B, done(2, 1, 9, 20.5)), "absent resource"),
        arguments(List.of(A, B, new Attempt(2, 1, 0, 0, 0.5, false), C), "a resource that stays"),
        arguments(List.of(A, B, new Attempt(2, 1, 0, 9, 10, false), C), "twice at once"));
  }

  @ParameterizedTest
  @MethodSource("wrongSchedules")
  void eachRuleCanFail(List<Attempt> attempts, String rule) {
    assertThatThrownBy(() -> check(attempts))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining(rule);
  }

  @Test
  void workflowsShareTheResourcesAndCannotStartBeforeTheyArrive() {
    Checker.Executed once = new Checker.Executed(DAG, 0, List.of(A, B, C));

    assertThatThrownBy(() -> Checker.check(RESOURCES, List.of(once, once)))
        .hasMessageContaining("overlaps");
    assertThatThrownBy(
            () -> Checker.check(RESOURCES, List.of(new Checker.Executed(DAG, 1, once.attempts()))))
        .hasMessageContaining("out of order");
  }
}
