package myrmex.workflows.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Echoes a process's output as it comes, and keeps the last lines. */
final class ProcessOutput {
  private static final int KEPT_LINES = 10_000;
  private static final int LONGEST_MESSAGE = 1000;
  private static final String MYRMEX_ERROR = "myrmex: ";

  /** A process that the action left behind could keep its output open for ever. */
  private static final int DRAIN_MILLIS = 2000;

  private final Deque<String> lines = new ArrayDeque<>();
  private final Thread reader;

  ProcessOutput(Process process, Consumer<String> echo) {
    this.reader =
        new Thread(
            () -> {
              try (BufferedReader in = process.inputReader()) {
                for (String line; (line = in.readLine()) != null; ) {
                  add(line);
                  echo.accept(line);
                }
              } catch (IOException stopped) {
                // The process was ended, which closes its streams.
              }
            });
    reader.setDaemon(true);
    reader.start();
  }

  private synchronized void add(String line) {
    lines.addLast(line);
    if (lines.size() > KEPT_LINES) {
      lines.removeFirst();
    }
  }

  void awaitEnd() throws InterruptedException {
    reader.join(DRAIN_MILLIS);
  }

  synchronized byte[] bytes() {
    return lines.stream().map(line -> line + "\n").collect(Collectors.joining()).getBytes(UTF_8);
  }

  /** Myrmex's own message, or else the last line with the exit code. */
  synchronized String cause(int exitCode) {
    Optional<String> own =
        lines.stream()
            .filter(line -> line.startsWith(MYRMEX_ERROR))
            .reduce((earlier, later) -> later);
    String last =
        lines.stream().filter(line -> !line.isBlank()).reduce("", (earlier, later) -> later);
    return StringUtils.abbreviate(
        own.map(line -> line.substring(MYRMEX_ERROR.length()))
            .orElse("exit code " + exitCode + (last.isEmpty() ? "" : ": " + last)),
        LONGEST_MESSAGE);
  }
}
