package myrmex.jobs.report;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import myrmex.report.Buckets;
import myrmex.report.Chart;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

class ReportTest {
  private static final String SCRIPT =
      "</script><script>document.title='run'</script><img src=x onerror=alert(1)>";

  @TempDir static Path shared;
  @TempDir Path folder;

  /** Curves, labels, tasks and VMs, all with names that are code in a page or a spreadsheet. */
  @BeforeAll
  static void runStages() throws IOException {
    StringBuilder csv = new StringBuilder("series,time,cpu_pct,user\n");
    for (int curve = 0; curve < 6; curve++) {
      for (int step = 0; step < 60; step++) {
        csv.append(
            "%d%s,%d,%d,<b>eve</b>\n"
                .formatted(
                    curve,
                    SCRIPT,
                    1_700_000_100 + 300 * step,
                    10 + (step * (1 + curve % 2 * 6) + curve) % 40));
      }
    }
    Path log = Files.writeString(shared.resolve("log.csv"), csv);
    myrmex(
            "run",
            "--format",
            "series",
            "--input",
            log,
            "--k",
            2,
            "--epochs",
            1,
            "--out",
            shared.resolve("run"))
        .assertSucceeded();
    myrmex(
            "predict",
            "--model",
            shared.resolve("run/forecast"),
            "--input",
            shared.resolve("run/ingest"),
            "--horizon",
            3,
            "--out",
            shared.resolve("outlook"))
        .assertSucceeded();
    schedule(shared, "<script>,900\n=1+1,5\n", 2);
    Path dump =
        Files.writeString(
            shared.resolve("jobs.sacct"),
            "JobID|User|Account|Partition|State|Submit|Start|End|NCPUS|NodeList\n"
                + "1|<b>ann</b>|<i>lab</i>|%s|TIMEOUT|1700000000|1700003600|1700010800|8|n1\n"
                    .formatted(SCRIPT)
                + "2|bob|other|short|COMPLETED|1700000000|1700007200|1700010800|1|n2\n");
    myrmex("ingest", "--input", dump, "--out", shared.resolve("_jobs")).assertSucceeded();
    myrmex("usage", "--input", shared.resolve("_jobs"), "--out", shared.resolve("usage"))
        .assertSucceeded();
    myrmex(
            "replay",
            "--input",
            shared.resolve("_jobs"),
            "--cores",
            "8,own",
            "--policy",
            "easy,fcfs",
            "--out",
            shared.resolve("what-if"))
        .assertSucceeded();
    myrmex("report", shared).assertSucceeded();
  }

  private static Path schedule(Path in, String tasks, int vms, Object... more) throws IOException {
    Path list = Files.writeString(in.resolve("tasks.csv"), "id,duration\n" + tasks);
    Path fleet =
        Files.writeString(
            in.resolve("fleet.csv"),
            "type,count,speed,cpu,memory,price\n=<i>vm</i>,%d,1,1,1,1\n".formatted(vms));
    myrmex(
            Stream.concat(
                    Stream.of(
                        "schedule",
                        "--tasks",
                        list,
                        "--fleet",
                        fleet,
                        "--algorithm",
                        "mct",
                        "--out",
                        in.resolve("plan")),
                    Stream.of(more))
                .toArray())
        .assertSucceeded();
    return in.resolve("plan");
  }

  @ParameterizedTest
  @ValueSource(ints = {1280, 360})
  void inABrowserEveryChartIsDrawnNamesStayTextAndNothingSticksOut(int width) {
    ChromeDriver browser = Browser.start();
    try {
      browser.executeCdpCommand(
          "Emulation.setDeviceMetricsOverride",
          Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
      browser.get(shared.resolve("report.html").toUri().toString());

      WebElement first = browser.findElement(By.cssSelector("main > :first-child li"));
      assertThat(first.getText()).contains("1 run hit the wall time", "<b>ann</b>", "checkpoint");
      assertThat(
              browser
                  .findElement(
                      By.cssSelector(first.findElement(By.tagName("a")).getDomAttribute("href")))
                  .getText())
          .startsWith("Waste");
      assertThat(browser.findElement(By.id("findings")).getText())
          .contains(
              "361 lines of series came from 1 file, and none was rejected",
              "6 curves fall into 2 kinds",
              "repeating the last value",
              "One task alone, <script>, sets the bound",
              "proven optimal");
      assertThat(browser.findElement(By.tagName("main")).getText())
          .contains(
              "user <b>eve</b> (100%)",
              "</script><script>",
              "=<i>vm</i>-0",
              "CPU utilisation, %",
              "Time, UTC",
              "Lower bound",
              "Busy time, min")
          .doesNotContain("synthetic");
      WebElement bar = browser.findElement(By.cssSelector(".wide .chart"));
      browser.executeScript("arguments[0].scrollIntoView({block: 'center'})", bar);
      new Actions(browser).moveToElement(bar, 0, -40).perform();
      assertThat(bar.getText()).contains("<script> on =<i>vm</i>-0");
      assertThat(browser.getTitle()).startsWith("Myrmex");
      assertThat(browser.findElements(By.cssSelector("img, b, i, main script"))).isEmpty();
      assertThat(browser.findElements(By.className("chart")))
          .hasSize(22)
          .allSatisfy(
              chart ->
                  assertThat(chart.findElements(By.cssSelector("svg path"))).hasSizeGreaterThan(3));
      assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
          .isLessThanOrEqualTo(width);
      assertThat(browser.executeScript("return performance.getEntriesByType('resource').length"))
          .isEqualTo(0L);
      assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    } finally {
      browser.quit();
    }
  }

  @Test
  void runEndsWithItsReportAndAFormulaStaysTextInCsv() {
    assertThat(shared.resolve("run/report.html"))
        .content()
        .contains("Kinds of workload", "members in grey", "It was skipped")
        .doesNotContain("_staging");
    assertThat(shared.resolve("plan/assignment.csv")).content().contains("\n'=1+1,'=<i>vm</i>-");
  }

  @Test
  void thePageDoesNotGrowWithTheFleet() throws IOException {
    Path plan = schedule(folder, "a,1\n", 100_000);
    myrmex("report", plan).assertSucceeded();
    assertThat(plan.resolve("report.html"))
        .content()
        .contains("500 among 100,000 VMs")
        .hasSizeLessThan(1_200_000);
  }

  @Test
  void aReportGoesWithTheResultThatItDescribes() throws IOException {
    Path plan = schedule(folder, "a,1\n", 1);
    myrmex("report", plan).assertSucceeded();
    myrmex("report", plan).assertSucceeded();
    schedule(folder, "a,2\n", 1, "--overwrite");
    assertThat(plan.resolve("report.html")).doesNotExist();
  }

  @Test
  void whatCannotBeReportedIsNamedAndAUsersPageIsKept() throws IOException {
    myrmex("report", folder.resolve("absent")).assertRefused("is not a folder");
    myrmex("report", folder).assertRefused("holds no finished result");
    Path plan = schedule(folder, "a,1\n", 1);
    Path own = Files.writeString(folder.resolve("report.html"), "mine");
    myrmex("report", folder).assertRefused("Myrmex did not write it");
    assertThat(own).hasContent("mine");
    Files.writeString(plan.resolve("machines.csv"), "machine,load\nx,many\n");
    myrmex("report", plan).assertRefused("machines.csv is not as schedule wrote it");
    Files.delete(plan.resolve("_SUCCESS"));
    myrmex("report", plan).assertSucceeded();
    assertThat(plan.resolve("report.html")).content().contains("It has not finished");
    Files.delete(plan.resolve("summary.json"));
    Files.delete(own);
    myrmex("report", folder).assertSucceeded();
    assertThat(own).content().contains("plan/", "It has not finished");
  }

  @Test
  void bucketsWidenAndAGapStaysAGap() {
    Buckets buckets = new Buckets(3600);
    buckets.add(0, 1);
    buckets.add(3600, 3);
    buckets.add(1000 * 3600, 7);
    List<List<Object>> points = buckets.means("", Chart.Axis.of("")).points();
    assertThat(points)
        .hasSize(501)
        .startsWith(List.of(0.0, 2.0), Arrays.asList(2.0, null))
        .endsWith(List.of(1000.0, 7.0));
  }
}
