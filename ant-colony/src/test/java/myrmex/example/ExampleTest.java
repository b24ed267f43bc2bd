package myrmex.example;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The manual's example, from outside the library's package. */
class ExampleTest {
  @Test
  void findsTheBestSchedule() throws Exception {
    assertThat(Example.solve().makespan()).isEqualTo(11);
  }

  @Test
  void isTheCodeThatTheManualShows() throws Exception {
    String page = Files.readString(Path.of("../docs/library.md"));
    int start = page.indexOf("```java\n") + "```java\n".length();
    assertThat(Files.readString(Path.of("src/test/java/myrmex/example/Example.java")))
        .contains(page.substring(start, page.indexOf("```", start)).indent(4));
  }
}
