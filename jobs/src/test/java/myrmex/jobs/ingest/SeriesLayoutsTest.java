package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.jobs.Outcome;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Telemetry as monitoring tools export it. */
class SeriesLayoutsTest {
  private static final String PANEL = "Power-data-as-joinbyfield-2024-05-02 09_30_00.csv";
  private static final String WIDE =
      "\"Time\",\"Web1\",\"db2\"\n2024-05-01 00:00:00,950,40\n2024-05-01 00:05:00,1200,\n2024-05-01 00:10:00,0,42\n";

  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    site = new Site(folder, "auto");
  }

  /** How many hosts of this size {@code pack} needs, when it chooses the metric itself. */
  private int hostsOf(int capacity) throws Exception {
    Path plan = site.folder().resolve("plan");
    Outcome.myrmex(
            "pack",
            "--hindsight",
            "--input",
            site.out(),
            "--capacity",
            capacity,
            "--algorithm",
            "greedy",
            "--out",
            plan)
        .assertSucceeded();
    return Outcome.summary(plan).requiredAt("/hosts").asInt();
  }

  static Stream<String> exports() {
    String formatted =
        WIDE.replace("950", "950 W").replace("1200", "1.2 kW").replaceAll(",(4?[02])\\b", ",$1 W");
    return Stream.of(
        WIDE,
        "\ufeffsep=,\r\n" + formatted.replace(",\n", ",undefined\n").replace("\n", "\r\n"),
        "Date;2024-05-02\n" + formatted.replace(',', ';').replace('.', ','),
        WIDE.replace("2024-05-01 00:00:00", "1714521600000")
            .replace("2024-05-01 00:05:00", "1714521900000")
            .replace("2024-05-01 00:10:00", "1714522200000"),
        WIDE.replaceAll("\"(\\w+[12])\"", "\"{instance=\"\"$1\"\", job=\"\"node\"\"}\""),
        """
        Time,Metric,Value
        2024-05-01 00:00:00,Web1,950 W
        2024-05-01 00:05:00,Web1,1.2 kW
        2024-05-01 00:10:00,Web1,0 W
        2024-05-01 00:00:00,db2,40 W
        2024-05-01 00:10:00,db2,42 W
        """,
        """
        timestamp,Host,metric,value,unit
        1714521600,Web1,power,950,W
        1714521900,Web1,power,1.2,kW
        1714522200,Web1,power,0,W
        1714521600,db2,power,40,W
        1714522200,db2,power,42,W
        """);
  }

  @ParameterizedTest
  @MethodSource("exports")
  void everyExportOfAPanelGivesItsCurves(String text) throws Exception {
    site.ingest(site.write(PANEL, text), "--max-rejected", 0).assertSucceeded();

    assertThat(site.rows("select series, time - 1714521600, power from series order by all"))
        .containsExactly(
            "Web1 0 950.0", "Web1 300 1200.0", "Web1 600 0.0", "db2 0 40.0", "db2 600 42.0");
  }

  @Test
  void filesOfOneMetricContinueEachOtherAndThoseOfAnotherJoinThem() throws Exception {
    site.write("cpu-2024-05-01.csv", WIDE);
    site.write("CPU 2024-05-02 (1).csv", WIDE.replace("05-01", "05-02"));
    site.ingest(site.in()).assertSucceeded();
    site.ingest(site.write("mem.csv", WIDE), "--append", "--column", "memory_pct=value")
        .assertSucceeded();

    assertThat(site.summary("/metrics")).isEqualTo("['cpu','memory_pct']");
    assertThat(site.summary("/lines")).isEqualTo("12");
    assertThat(
            site.rows(
                "select sum(cpu), sum(memory_pct) from samples pivot (sum(value) for metric_name in ('cpu', 'memory_pct'))"))
        .containsExactly("4464.0 2232.0");
  }

  @Test
  void aHeaderOfHostsMayBeWiderThanOneOfMetricsAndIsPackedAsItIs() throws Exception {
    String hosts = IntStream.range(0, 300).mapToObj(i -> ",n" + i).collect(Collectors.joining());
    String loads = ",10".repeat(300);
    site.ingest(site.write("a.csv", "Time%s\n0%s\n60%2$s\n".formatted(hosts, loads)))
        .assertSucceeded();

    assertThat(site.summary("/counts/series")).isEqualTo("300");
    assertThat(hostsOf(1000)).isEqualTo(3);
  }

  @Test
  void theHourThatOccursTwiceIsToldApartForAllHosts() throws Exception {
    String text =
        "Time,n1,n2\n2024-10-27 01:00,1,1\n2024-10-27 02:00,2,\n2024-10-27 02:00,3,3\n2024-10-27 03:00,4,4\n";
    site.ingest(site.write("x.csv", text), "--time-zone", "Europe/Berlin").assertSucceeded();

    assertThat(
            site.rows(
                "select count(*) from samples where time_us / 1e6 = 1729980000 + 3600 * value"))
        .containsExactly("7");
  }

  @Test
  void aFileForEachThingIsNamedAfterItEvenIfAnotherHasTheSameText() throws Exception {
    String text =
        "Timestamp [ms];\tCPU cores;\tCPU usage [%];\tDisk read throughput [KB/s]\n1376314846;\t4;\t93.25;\t0.5\n1376315146;\t4;\t89.0;\t1.0\n";
    site.ingest(site.write("2013-8/1.csv", text)).assertSucceeded();
    site.ingest(site.write("2013-8/2.csv.gz", text), "--append").assertSucceeded();

    assertThat(
            site.rows(
                "select series, time, cpu_usage_pct, disk_read_throughput_kb_per_s from series order by all"))
        .containsExactly(
            "1 1376314846 93.25 0.5", "1 1376315146 89.0 1.0",
            "2 1376314846 93.25 0.5", "2 1376315146 89.0 1.0");
    assertThat(hostsOf(100)).isEqualTo(2);
  }

  @Test
  void aPlanetLabFileTakesItsDayFromItsFolder() throws Exception {
    site.write("20110303/vm.example.org_slice", "7\n".repeat(287) + "100\n");
    site.write("20110303/counts", "7\n".repeat(20));
    site.ingest(site.in()).assertSucceeded();

    assertThat(
            site.rows(
                "select series, min(time), arg_max(time, cpu_pct), count(*) from series group by all"))
        .containsExactly("vm.example.org_slice 1299110400 1299196500 288");
  }

  @Test
  void anOpenLayoutIsAskedAbout() throws Exception {
    Path file = site.write("lab.csv", "time,alpha,beta\n0,1,2\n60,3,4\n");
    site.write("more.csv", "time,n1\n0,1\n");

    site.assertRefused(site.ingest(site.in()), "lab.csv line 1", "--layout wide", "--layout file");
    site.ingest(file, "--layout", "wide").assertSucceeded();
    assertThat(site.rows("select series, sum(lab) from series group by all order by all"))
        .containsExactly("alpha 4.0", "beta 6.0");
    site.ingest(file, "--layout", "file", "--overwrite").assertSucceeded();
    assertThat(site.rows("select series, sum(alpha), sum(beta) from series group by all"))
        .containsExactly("lab 4.0 6.0");
  }

  private void assertRefused(String text, String... causes) throws Exception {
    site.assertRefused(site.ingest(site.write("a.csv", text)), causes);
  }

  @Test
  void whatCouldBeMisreadIsRefused() throws Exception {
    site.assertRefused(site.ingest(site.write("n1.csv", "time,eth0,eth1\n0,1,5\n")), "--layout");
    assertRefused("time,host,cpu\n0,1,5\n0,2,6\n", "--column series");
    assertRefused("time,server,client\n0,1,5\n60,2,6\n", "--layout");
    assertRefused("time,user,cpu\n0,1,5\n60,2,6\n", "--column NEW=user");
    assertRefused("time,Metric,value\n0,alpha,5\n60,beta,6\n", "--column series=Metric");
    assertRefused("time,n1,n2\n", "no rows of numbers");
    assertRefused("time,n1,n1\n0,1,5\n", "both give the series n1");
    assertRefused("Time,n1,Time,n2\n0,1,0,5\n", "joined by time");
    assertRefused("time,n1,n2\n0,1 W,5 °C\n", "line 2", "5 °C");
    assertRefused("time,n1,n2\n0,1,5\ntime,n2,n3\n60,1,5\n", "line 3", "second header");
    assertRefused("time [ms],cpu\n0,1\n500,2\n", "epoch-ms or epoch-s");
    assertRefused("time,\"a_total{instance=\"\"n1\"\"}\"\n0,1\n", "rate(a_total[5m])");
  }

  @Test
  void filesThatGiveOneMetricInTwoUnitsAreRefused() throws Exception {
    site.ingest(site.write("n1.csv", "time,temp\n0,61 °C\n")).assertSucceeded();

    site.ingest(site.write("n2.csv", "time,temp\n0,140 °F\n"), "--append")
        .assertRefused("temp is in °C in", "n1.csv", "in °F in", "n2.csv");
  }

  @Test
  void besideMyrmexsOwnLayoutOtherTablesAreSkipped() throws Exception {
    site.write("a.csv", "time,alpha\n0,1\n");
    site.write("b.csv", "time,node,cpu\n0,n1,5\n");
    site.write("weather.csv", "time,temp\n0,21\n");
    site.ingest(site.in()).assertSucceeded();

    assertThat(site.rows("select series from series")).containsExactly("n1");
    assertThat(site.summary("/skipped_files/1")).contains("weather.csv", "--layout");
  }
}
