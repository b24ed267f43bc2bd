package myrmex.jobs.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script of the docs accepts each kind of bound, and refuses one that is too high. */
class CertificateTest {
  @TempDir Path folder;

  private String check() throws IOException, InterruptedException {
    Process script =
        new ProcessBuilder("python3", "../docs/check-bound.py", folder + "/times", folder + "/out")
            .redirectErrorStream(true)
            .start();
    String printed = new String(script.getInputStream().readAllBytes(), UTF_8);
    return script.waitFor() + " " + printed;
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "whole times, 50, 14, 14, 1, colony, task-prices",
    "hundredths, 50, 14, 14, 100, colony, task-prices",
    "real times, 50, 14, 14, 3.14159, colony, task-prices",
    "identical machines, 50, 14, 1, 1, colony, task-prices",
    "a baseline, 50, 14, 14, 1, min-min, prices",
    "a baseline on real times, 50, 14, 14, 3.14159, min-min, prices",
    "a machine for each task, 2, 3, 1, 3.14159, colony, longest-task"
  })
  void theBoundCanBeChecked(
      String unusedName,
      int tasks,
      int machines,
      int types,
      double divisor,
      String algorithm,
      String source)
      throws Exception {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder(tasks + " " + machines + "\n");
    for (int task = 0; task < tasks; task++) {
      int[] times = random.ints(types, 100, 121).toArray();
      for (int machine = 0; machine < machines; machine++) {
        text.append(times[machine % types] / divisor).append(' ');
      }
    }
    Path out = folder.resolve("out");
    Path times = Files.writeString(folder.resolve("times"), text);
    myrmex("schedule", "--etc", times, "--algorithm", algorithm, "--steps", 100_000, "--out", out)
        .assertSucceeded();
    JsonNode summary = Outcome.summary(out);
    assertThat(summary.get("bound_from").asText()).isEqualTo(source);
    assertThat(check()).startsWith("0 proven");

    ((ObjectNode) summary).put("certified_bound", summary.get("makespan").asDouble() * 1.01);
    Files.writeString(out.resolve("summary.json"), summary.toString());
    assertThat(check()).startsWith("1 NOT proven");

    String prices = source.equals("task-prices") ? "task-prices.csv" : "machines.csv";
    Files.writeString(
        out.resolve(prices), "0,99999999999999,99999999999999\n", StandardOpenOption.APPEND);
    assertThat(check()).startsWith("1 NOT proven").contains(prices + " must have");
  }
}
