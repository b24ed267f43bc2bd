package myrmex.core.dag;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;

class DagBuilderTest {
  private static DagBuilder tasks(String names, String... edges) {
    DagBuilder dag = new DagBuilder("test");
    names.chars().forEach(name -> dag.task(Character.toString(name), 1));
    Stream.of(edges).forEach(edge -> dag.dependency(edge.substring(0, 1), edge.substring(1), 0));
    return dag;
  }

  @Test
  void theOrderHasParentsFirstAndOtherwiseGoesByNumber() {
    Dag dag = tasks("abcde", "da", "cb", "ca").build();

    assertThat(dag.order()).containsExactly(2, 1, 3, 0, 4);
    assertThat(dag.parents(0)).containsExactly(3, 2);
    assertThat(dag.children(2)).containsExactly(0, 1);
  }

  @Test
  void aCycleIsNamedWithoutTheTasksAboveOrBelowIt() {
    assertThatThrownBy(tasks("abcde", "eb", "bc", "cd", "db", "ca")::build)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("cycle: \"c\" -> \"d\" -> \"b\" -> \"c\".");
  }
}
