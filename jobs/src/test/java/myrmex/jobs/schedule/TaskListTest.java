package myrmex.jobs.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A second costs 1 on the slow VM and 4 on the fast one. A slash stands for the end of a line. */
class TaskListTest {
  private static final String FLEET =
      "type,count,speed,cpu,memory,price,note\nslow,1,1,2,8,3600\nFast,1,2,8,8,14400\n";
  private static final String FOUR_ALIKE = "id,duration/a,10/b,10/c,10/d,10";

  @TempDir private Path folder;

  private Outcome schedule(String tasks, Object... options) throws IOException {
    Stream<Object> fixed =
        Stream.of(
            "schedule",
            "--tasks",
            Files.writeString(folder.resolve("tasks.csv"), tasks.replace('/', '\n')),
            "--fleet",
            Files.writeString(folder.resolve("fleet.csv"), FLEET),
            "--steps",
            500,
            "--out",
            folder.resolve("out"));
    return Outcome.myrmex(Stream.concat(fixed, Stream.of(options)).toArray());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,duration,cpu,deadline,duration.fast/=1+1,8,4,,/gpu,100,,5,1.5/plain,5,,4,",
        "\ufeffMy tasks\r/\r/Note;Deadline;Duration.FAST;ID;Duration;CPU\r/x;;;=1+1;8;4\r/;5;1,5; gpu ;100\r/;4;;plain;5,0;\r/;;;;;"
      })
  void ownTimesRequestsAndDeadlinesAllCount(String tasks) throws IOException {
    schedule(tasks).assertSucceeded();
    assertThat(folder.resolve("out/assignment.csv"))
        .hasContent(
            """
            task,machine,start,end,cost,lateness,vm_type,time_s
            '=1+1,Fast-0,1.5,5.5,16,0,Fast,4
            gpu,Fast-0,0,1.5,6,0,Fast,1.5
            plain,slow-0,0,5,5,1,slow,5
            """);
    JsonNode summary = Outcome.summary(folder.resolve("out"));
    assertThat(
            Stream.of("sla_violations", "users_cost", "provider_revenue")
                .map(key -> summary.get(key).asDouble()))
        .containsExactly(1.0, 27.0, 22.0);
    assertThat(summary.get("load_imbalance").asDouble()).isEqualTo(5.5 / 5.25 - 1);
    assertThat(summary.at("/min_min/makespan").asDouble()).isEqualTo(8);
  }

  @Test
  void columnsThatAreIgnoredAreShown() throws IOException {
    Outcome outcome = schedule("id,duration,gpu/a,5,1");
    assertThat(outcome.out())
        .containsPattern("ignored columns +\"gpu\"")
        .containsPattern("ignored fleet columns +\"note\"");
    assertThat(Outcome.text(folder.resolve("out"), "/ignored_columns/0")).isEqualTo("gpu");
  }

  @Test
  void theCheapestScheduleFillsTheCheapVmUpToTheDeadline() throws IOException {
    schedule(FOUR_ALIKE, "--objective", "cost", "--deadline", "0.5m").assertSucceeded();
    JsonNode summary = Outcome.summary(folder.resolve("out"));
    assertThat(summary.get("cost").asDouble()).isEqualTo(30 + 20);
    assertThat(summary.get("cost_lower_bound").asDouble()).isBetween(49.999, 50.0);
    assertThat(summary.get("makespan").asDouble()).isEqualTo(30);
  }

  @Test
  void elasticPricesAreWrittenBesideFixedOnes() throws IOException {
    schedule(FOUR_ALIKE, "--elasticity", 2).assertSucceeded();
    JsonNode effect = Outcome.summary(folder.resolve("out")).get("elastic_prices");
    assertThat(effect.at("/fixed/load_imbalance").asDouble()).isEqualTo(1);
    assertThat(effect.at("/elastic/load_imbalance").asDouble()).isLessThan(1);
    assertThat(Files.readString(folder.resolve("out/prices.csv")))
        .containsPattern(
            "\nslow,3600,[4-9]\\d{3}\\.\\d+,1,40,\\d+\nFast,14400,(1[0-3]|\\d)\\d{3}\\.\\d+,1,0,\\d+\n");
    assertThat(Files.readAllLines(folder.resolve("out/elastic-assignment.csv"))).hasSize(5);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "id,duration|tasks.csv: the batch is empty",
        "id,seconds/a,1|line 1: the header lacks duration",
        "id,duration/a,1/a,2|line 3: the id \"a\" is on line 2 too",
        "id,duration/,1|line 2: id is empty",
        "id,duration/a,-1|line 2: duration is -1; it must be 0 or more",
        "id,duration/a,1e300|line 2: duration is 1e300; it must be at most 1e100",
        "id,duration/a,1/Total,1|line 3: \"Total\" looks like a sum",
        "id,duration,deadline/a,1,2026-01-01|line 2: deadline is \"2026-01-01\", which is not a number",
        "id,duration,duration.fast/a,,1|line 2: duration is empty, and there is no duration.slow",
        "id,duration,duration.gpu/a,1,1|line 1: the column \"duration.gpu\" names no VM type",
        "id,duration,memory (GB)/a,1,99|line 1: the column \"memory (gb)\" would be ignored",
        "id,duration,dealine/a,1,9|line 1: the column \"dealine\" would be ignored. Name it deadline",
        "id,duration,cup/a,1,9|line 1: the column \"cup\" would be ignored. Name it cpu",
        "id,duration,duraton.fast/a,1,9|Name it duration.fast",
        "id,duration,cpu/a,1,9|line 2: task \"a\" asks for CPU 9.0"
      })
  void aBadListIsRefusedWithItsLine(String tasks, String message) throws IOException {
    schedule(tasks).assertRefused(message);
    assertThat(folder.resolve("out")).doesNotExist();
  }
}
