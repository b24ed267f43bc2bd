package myrmex.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import myrmex.colony.TimelineSolution;
import org.junit.jupiter.api.Test;

/** The manual's example, from outside the library's package. */
class ExampleTest {
  @Test
  void findsTheBestSchedule() throws Exception {
    assertThat(Example.solve().makespan()).isEqualTo(11);
  }

  @Test
  void sharesVmsAndPaysByTheHour() throws Exception {
    TimelineSolution solution = Example.share();
    assertThat(solution.makespan()).isEqualTo(6000);
    assertThat(solution.timetable().usersCost()).isCloseTo(2 * 2 * 0.8, within(1e-9));
  }

  @Test
  void isTheCodeThatTheManualShows() throws Exception {
    String source = Files.readString(Path.of("src/test/java/myrmex/example/Example.java"));
    assertThat(
            Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Path.of("../docs/library.md")))
                .results())
        .hasSize(2)
        .allSatisfy(block -> assertThat(source).contains(block.group(1).indent(4)));
  }
}
