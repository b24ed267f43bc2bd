package myrmex.jobs.schedule;

import static myrmex.jobs.schedule.Site.ON_FLEET;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compiles the manual's example, and runs it. */
class OwnAlgorithmTest {
  private static final String EXAMPLE = " --algorithm com.example.SoonestEnd --classpath @/classes";

  private static final String FAULTY =
      """
      package com.example;
      import java.time.Duration;
      import myrmex.colony.*;
      public class Faulty {
        public static class AllAtOnce implements SchedulingAlgorithm {
          public Timeline schedule(Workload w, Goal goal, long seed, Duration time) {
            return new Timeline(new int[w.tasks()], new double[w.tasks()]);
          }
        }
        public static class Silent implements SchedulingAlgorithm {
          public Timeline schedule(Workload w, Goal goal, long seed, Duration time) { return null; }
        }
        public static class Loud implements SchedulingAlgorithm {
          public Timeline schedule(Workload w, Goal goal, long seed, Duration time) {
            throw new AssertionError(goal.billingPeriod() + " " + seed + " " + time);
          }
        }
      }
      """;

  @TempDir private static Path folder;
  private static Site site;

  @BeforeAll
  static void compile() throws IOException {
    Matcher example =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("../docs/own-algorithms.md")));
    assertThat(example.find()).isTrue();
    site = new Site(folder).write("SoonestEnd.java", example.group(1)).write("Faulty.java", FAULTY);
    int status =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(
                System.out,
                System.err,
                "-proc:none",
                "-cp",
                System.getProperty("java.class.path"),
                "-d",
                folder + "/classes",
                folder + "/SoonestEnd.java",
                folder + "/Faulty.java");
    assertThat(status).isZero();
    Matrices.write(folder.resolve("times.txt"));
  }

  @ParameterizedTest
  @CsvSource({"matrix, --etc @/times.txt", "fleet, " + ON_FLEET})
  void theExampleIsMctWithTheSameBoundAndReport(String name, String input) throws IOException {
    site.withRandomTasks(40, "after");

    JsonNode own = site.summary(name, input + EXAMPLE);

    JsonNode mct = site.summary(name + "-mct", input + " --algorithm mct");
    assertThat(site.column(name, "assignment.csv", "start"))
        .isEqualTo(site.column(name + "-mct", "assignment.csv", "start"));
    assertThat(own.get("lower_bound")).isEqualTo(mct.get("lower_bound"));
    assertThat(own.get("gap").asDouble()).isPositive().isEqualTo(mct.get("gap").asDouble());
    assertThat(own.at("/settings/algorithm").asText()).isEqualTo("com.example.SoonestEnd");
    Outcome.myrmex("report", folder.resolve(name)).assertSucceeded();
    assertThat(folder.resolve(name + "/report.html")).content().contains("The schedule");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "com.example.Missing|is not on the class path",
        "com.example.Faulty|does not implement myrmex.colony.SchedulingAlgorithm",
        "com.example.Faulty$Silent|returned null",
        "com.example.Faulty$Loud|at Faulty.java:15 with java.lang.AssertionError: 60.0 7 PT2S",
        "com.example.Faulty$AllAtOnce|when task \"t16\" starts at 0, the 17 tasks on \"vm-0\""
      })
  void aFaultIsNamed(String name, String message) throws IOException {
    site.withOneCoreTasks(20)
        .run(
            "bad",
            ON_FLEET + "--billing 1m --seed 7 --time 2s --classpath @/classes --algorithm " + name)
        .assertRefused(name, message);
    assertThat(folder.resolve("bad")).doesNotExist();
  }

  @Test
  void aCostOnAMatrixGetsTheBoundOnCost() throws IOException {
    String cost = "--etc @/times.txt --prices 1,2,3,4,5,6 --objective cost --deadline 1e9";

    JsonNode own = site.summary("cost", cost + EXAMPLE);

    assertThat(own.get("cost_lower_bound"))
        .isEqualTo(site.summary("cheapest", cost + " --steps 10").get("cost_lower_bound"));
    assertThat(own.get("cost_gap").asDouble()).isPositive();
  }
}
