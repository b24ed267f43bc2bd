package myrmex.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntBiFunction;
import myrmex.jobs.stage.Terminal;
import org.apache.hadoop.conf.Configuration;

/** What a user sees of one command line, run in this process. */
public record Outcome(int exitCode, String out, String err) {
  /** Runs {@code myrmex} with these arguments, each turned into text. */
  public static Outcome myrmex(Object... args) {
    return capture((terminal, words) -> Myrmex.execute(terminal, new Configuration(), words), args);
  }

  /** Runs a command of the test's own. */
  public static Outcome of(Object command, Object... args) {
    return capture(
        (terminal, words) -> terminal.execute(command, new Configuration(), words), args);
  }

  private static Outcome capture(ToIntBiFunction<Terminal, String[]> run, Object[] args) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] words = Arrays.stream(args).map(Object::toString).toArray(String[]::new);
    int code = run.applyAsInt(new Terminal(new PrintWriter(out), new PrintWriter(err)), words);
    return new Outcome(code, out.toString(), err.toString());
  }

  /** The {@code summary.json} of an output folder. */
  public static JsonNode summary(Path folder) throws IOException {
    return new ObjectMapper().readTree(folder.resolve("summary.json").toFile());
  }

  /** The value at a JSON pointer in the summary of an output folder. */
  public static String text(Path folder, String pointer) {
    try {
      return summary(folder).requiredAt(pointer).asText();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public void assertSucceeded() {
    assertThat(exitCode).as(err).isZero();
  }

  /**
   * Exit 2, nothing on standard output, and a message with these parts: two lines at most, or one
   * and three bad lines.
   */
  public void assertRefused(String... parts) {
    assertThat(exitCode).as(err).isEqualTo(Terminal.BAD_INPUT);
    assertThat(out).isEmpty();
    List<String> message = err.lines().dropWhile(line -> !line.startsWith("myrmex: ")).toList();
    assertThat(message).as(err).hasSizeBetween(1, err.contains("It reads") ? 4 : 2);
    assertThat(String.join("\n", message)).contains(parts).doesNotContain("Exception");
  }
}
