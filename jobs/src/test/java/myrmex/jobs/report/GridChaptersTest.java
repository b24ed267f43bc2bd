package myrmex.jobs.report;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import myrmex.jobs.Outcome;
import myrmex.jobs.engine.EngineTasks;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.logging.LogType;

class GridChaptersTest {
  /** Small scenarios, by study. */
  private static final Map<String, String> SCENARIOS =
      Map.of(
          "dag",
          "resources,4\nimmune_population,2\nimmune_generations,1",
          "compete",
          "resources,8\nrequests,10\nschedulers,2 4",
          "auction",
          "resources,8\nconsumers,5 12\nrounds,10",
          "economy",
          "resources,4\njobs,50",
          "discover",
          "nodes,200 100\nqueries,20",
          "qos",
          "resources,6\nrequests,100");

  @TempDir static Path folder;

  @BeforeAll
  static void runStudies() throws IOException {
    for (Map.Entry<String, String> study : SCENARIOS.entrySet()) {
      Path scenario =
          Files.writeString(
              folder.resolve(study.getKey() + ".csv"), "setting,value\n" + study.getValue());
      myrmex(
              "grid",
              study.getKey(),
              "--scenario",
              scenario,
              "--seeds",
              2,
              "--out",
              folder.resolve(study.getKey()))
          .assertSucceeded();
    }
    myrmex("report", folder).assertSucceeded();
  }

  @Test
  void eachStudyComparesThreePoliciesOrMoreAndHasItsOwnReport() throws IOException {
    for (String study : SCENARIOS.keySet()) {
      assertThat(Outcome.summary(folder.resolve(study)).get("policies"))
          .hasSizeGreaterThanOrEqualTo(3);
      assertThat(folder.resolve(study + "/results.csv"))
          .content()
          .contains("_margin", ",simulated\n");
      assertThat(folder.resolve(study + "/report.html"))
          .content()
          .contains("ran on 2 seeds", "±")
          .doesNotContain("has not finished");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"dag", "compete", "auction", "economy", "discover", "qos"})
  void aMapReduceJobGivesTheSameMeansAsThreads(String study, @TempDir Path other)
      throws IOException {
    myrmex(
            "-D",
            EngineTasks.ALWAYS_JOBS + "=true",
            "grid",
            study,
            "--scenario",
            folder.resolve(study + ".csv"),
            "--seeds",
            2,
            "--out",
            other)
        .assertSucceeded();

    assertThat(means(other)).isEqualTo(means(folder.resolve(study)));
  }

  /** Without the one figure that is real time. */
  private static JsonNode means(Path out) throws IOException {
    JsonNode policies = Outcome.summary(out).required("policies");
    policies.forEach(policy -> ((ObjectNode) policy).remove("planning_s"));
    return policies;
  }

  @Test
  void inABrowserEveryChartIsDrawnAndNothingSticksOut() {
    ChromeDriver browser = Browser.start();
    try {
      browser.get(folder.resolve("report.html").toUri().toString());

      assertThat(browser.findElements(By.className("chart")))
          .hasSizeGreaterThan(2 * SCENARIOS.size())
          .allSatisfy(
              chart ->
                  assertThat(chart.findElements(By.cssSelector("svg path"))).hasSizeGreaterThan(8));
      assertThat(browser.findElement(By.tagName("main")).getText())
          .contains("Interrupted", "compete-unweighted")
          .doesNotContain("NaN");
      assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
          .isEqualTo(true);
      assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    } finally {
      browser.quit();
    }
  }
}
