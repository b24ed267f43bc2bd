package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What CloudWatch's console and the AWS CLI export. */
class CloudWatchTest {
  private static final String HEADER =
      """
      Id,m1,m2,m3
      StatusCode,Complete,Complete,Complete
      Messages,,,
      Full label,eu-west-1:AWS/EC2 InstanceId:i-0a CPUUtilization Average 300,eu-west-1:AWS/EC2 InstanceId:i-0b CPUUtilization Average 300,eu-west-1:AWS/EC2 InstanceId:i-0a CPUUtilization Maximum 300
      Label,web,db,peak
      """;
  private static final String FIRST = "2024/05/01 00:00:00,1.5,20,3\n";
  private static final String EXPORT = HEADER + FIRST + "2024/05/01 00:05:00,2,,4";

  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    site = new Site(folder, "auto");
  }

  static Stream<String> exports() {
    return Stream.of(
        EXPORT,
        "\ufeff" + EXPORT.replace(',', ';').replace('.', ',').replace("\n", "\r\n"),
        EXPORT.replace(FIRST, FIRST + HEADER));
  }

  @ParameterizedTest
  @MethodSource("exports")
  void theFullLabelsNameTheSeriesAndTheMetrics(String text) throws Exception {
    site.ingest(site.write("a.csv", text), "--max-rejected", 0).assertSucceeded();

    assertThat(
            site.rows(
                "select series, time - 1714521600, cpuutilization, coalesce(cpuutilization_maximum, -1) from series order by all"))
        .containsExactly("i-0a 0 1.5 3.0", "i-0a 300 2.0 4.0", "i-0b 0 20.0 -1.0");
  }

  @Test
  void optionsRenameAMetricLeaveOutAColumnAndSetTheZone() throws Exception {
    Path file = site.write("a.csv", EXPORT.replace("Complete\n", "PartialData\n"));
    site.assertRefused(site.ingest(file), "PartialData", "--ignore-column m3");
    site.ingest(
            file,
            "--ignore-column",
            "m3",
            "--column",
            "cpu_pct=CPUUtilization",
            "--time-zone",
            "+01:00")
        .assertSucceeded();

    assertThat(site.summary("/metrics")).isEqualTo("['cpu_pct']");
    assertThat(site.rows("select min(time) - 1714521600 from series")).containsExactly("-3600");
  }

  @Test
  void anExpressionIsASeriesOfTheFilesMetric() throws Exception {
    String text = "Id,e1\nStatusCode,Complete\nMessages,\nFull label,Fleet\nLabel,Fleet\n";
    site.ingest(site.write("load.csv", text + "2024/05/01 00:00:00,7\n")).assertSucceeded();

    assertThat(site.rows("select series, load from series")).containsExactly("Fleet 7.0");
  }

  private void assertRefused(String text, String... causes) throws Exception {
    site.assertRefused(site.ingest(site.write("a", text)), causes);
  }

  @Test
  void columnsThatWouldBeMixedUpAreRefused() throws Exception {
    assertRefused(EXPORT.replace("Maximum 300", "Average 60"), "m3 gives cpuutilization", "m1");
    assertRefused(EXPORT + "\n" + EXPORT.replace("i-0b", "i-0c"), "line 11", "second header");
  }

  @Test
  void theJsonOfTheCliIsRefusedWithTheCommandThatConvertsIt() throws Exception {
    assertRefused(
        "{\n \"Label\": \"CPUUtilization\",\n \"Datapoints\": []\n}\n",
        "get-metric-statistics",
        "jq -r");
    assertRefused("{\"MetricDataResults\":[],\"Messages\":[]}", "get-metric-data", "jq -r");
  }
}
