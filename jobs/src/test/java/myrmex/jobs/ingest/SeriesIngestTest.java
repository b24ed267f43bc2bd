package myrmex.jobs.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeriesIngestTest {
  private static final String CLEAN =
      "time,node,rack,cpu_pct,power_w\n1587750900,n1,r1,0.1,286\n1587751200,n1,r1,,213.125\n1587751800,n1,r1,99.5,200\n";

  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    site = new Site(folder, "series");
  }

  private static String withTimes(String pattern) {
    return CLEAN
        .replace("1587750900", pattern.formatted("17:55"))
        .replace("1587751200", pattern.formatted("18:00"))
        .replace("1587751800", pattern.formatted("18:10"));
  }

  static Stream<String> savedCopies() {
    return Stream.of(
        CLEAN,
        "\ufeff" + CLEAN.replace(',', ';').replace('.', ',').replace("\n", "\r\n"),
        CLEAN.replace(',', '\t').replace("\n", "\r"),
        "Room A, April\n\n"
            + CLEAN
                .replace("time,node", "Time,NODE")
                .replace(",", " , ")
                .replace("\n", "\n,,,,\n# note\n"),
        CLEAN.replace(",,", ",NaN,").replaceAll("[^,\n]+", "\"$0\"").replace("\n", ",,\n"),
        CLEAN.replace(
            "\n1587751800", "\n" + CLEAN.lines().findFirst().orElseThrow() + "\n1587751800"),
        "," + CLEAN.replace("\n1", "\n7,1"),
        CLEAN.replace("cpu_pct", "CPU pct"),
        withTimes("2020-04-24 %s"),
        withTimes("4/24/2020 %s"),
        withTimes("24/04/2020 %s:00"));
  }

  @ParameterizedTest
  @MethodSource("savedCopies")
  void aSavedCopyGivesTheCleanResult(String text) throws Exception {
    site.ingest(site.write("a.csv", text), "--max-rejected", 0).assertSucceeded();
    assertThat(site.rows("select series, time, rack, cpu_pct, power_w from series"))
        .containsExactly(
            "n1 1587750900 r1 0.1 286.0",
            "n1 1587751200 r1 null 213.125",
            "n1 1587751800 r1 99.5 200.0");
    assertThat(site.summary("/counts/empty_slots")).isEqualTo("1");
  }

  @Test
  void whatIsOpenIsRefusedWithItsCause() throws Exception {
    site.assertRefused(
        site.ingest(site.write("a.csv", withTimes("3/4/2020 %s"))),
        "a.csv line 2",
        "--time-format day-first");
    site.assertRefused(
        site.ingest(site.write("a.csv", CLEAN.replace("00,n1", "00000,n1"))),
        "a.csv line 2",
        "epoch-ms");
    site.assertRefused(
        site.ingest(site.write("a.csv", CLEAN.replace("rack", "state"))),
        "\"state\" holds \"r1\"",
        "--ignore-column");
    site.assertRefused(
        site.ingest(site.write("a.csv", CLEAN.replace("power_w", "CPU_pct"))), "both give cpu_pct");
    site.assertRefused(
        site.ingest(site.write("a.csv", CLEAN + "node,time,rack,power_w,cpu_pct\n")),
        "a.csv line 5",
        "second header");
    site.assertRefused(
        site.ingest(site.write("a.csv", CLEAN.replace("node", "box"))), "a.csv", "--column series");
    site.assertRefused(
        site.ingest(site.write("a.csv", "date,time,node,x\n2020-04-24,17:55,a,1\n")), "Join them");
  }

  @Test
  void aSpreadsheetsDayNumbersAreNotTakenForSeconds() throws Exception {
    Path file = site.write("a.csv", "series,time,x\na,43945.74653,1\na,43945.75,2\n");

    site.assertRefused(site.ingest(file), "43945.74653", "--time-format spreadsheet or epoch-s");
    site.ingest(file, "--time-format", "spreadsheet").assertSucceeded();
    assertThat(site.rows("select time, x from series"))
        .containsExactly("1587750900 1.0", "1587751200 2.0");
    site.ingest(file, "--time-format", "epoch-s", "--overwrite").assertSucceeded();
    assertThat(site.rows("select time_us from samples"))
        .containsExactly("43945746530", "43945750000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"20200424", "2020042400", "20/04/24"})
  void aDateThatMayStartWithItsYearIsAskedAbout(String date) throws Exception {
    Path file = site.write("a.csv", "series,time,x\na," + date + ",1\n");

    site.assertRefused(site.ingest(file), date, "year-first");
    site.ingest(file, "--time-format", "year-first").assertSucceeded();
    assertThat(site.rows("select time from series")).containsExactly("1587686400");
  }

  @Test
  void monthlySamplesFillTheDaysOfTheirMonths() throws Exception {
    site.ingest(
            site.write(
                "a.csv",
                "series,time,x\na,2021-01-01,1\na,2021-02-01,2\na,2021-03-01,3\na,2021-04-01,4\n"))
        .assertSucceeded();

    assertThat(
            site.rows(
                "select x, count(*), min(time) from series where x < 3 group by x order by x"))
        .containsExactly("1.0 31 1609459200", "2.0 28 1612137600");
  }

  @Test
  void aLineBreakOrTabInALabelIsNamed() throws Exception {
    site.assertRefused(
        site.ingest(site.write("a.csv", CLEAN.replace("r1", "\"r\n1\""))), "no line break");
    site.assertRefused(
        site.ingest(site.write("a.csv", CLEAN.replace("r1", "r\t1"))), "such as a tab");
  }

  @Test
  void flagsMapOtherNamesAndTimes() throws Exception {
    Path file =
        site.write(
            "a.csv", "When,Host,Owner,State,Load %\n3/4/2020 00:00,\"a \"\"b\"\", c\",ann,up,5\n");
    site.ingest(
            file,
            "--column",
            "time=When",
            "--column",
            "series=Host",
            "--column",
            "user=owner",
            "--column",
            "cpu_pct=Load %",
            "--ignore-column",
            "State",
            "--time-format",
            "day-first")
        .assertSucceeded();
    assertThat(site.rows("select series, time, user, cpu_pct from series"))
        .containsExactly("a \"b\", c 1585872000 ann 5.0");
  }

  @Test
  void aCoarserStepWeighsEachSampleByItsTime() throws Exception {
    site.write(
        "a.csv",
        "series,time,x\na,0,1\na,60,1\na,120,1\na,135,5\na,180,2\na,180,4\na,600,7\nb,0,1\nb,60,1\nb,120,1\n");
    site.write("b.csv", "series,time,y\na,660,9\n");
    site.ingest(site.in(), "--step", "4m", "--duplicates", "mean").assertSucceeded();
    assertThat(site.rows("select time, round(x, 9), y from series where series = 'a'"))
        .containsExactly("0 2.25 null", "480 7.0 9.0");
    assertThat(site.summary("/counts/repeated_samples")).isEqualTo("1");
  }

  @Test
  void samplesThatComeALittleEarlyOrLateKeepTheirSlots() throws Exception {
    site.ingest(
            site.write(
                "a.csv", "series,time,x\na,0,0\na,299,1\na,601,2\na,899,3\na,1202,4\na,1503,5\n"))
        .assertSucceeded();
    assertThat(site.rows("select count(*) from series where time = 300 * x")).containsExactly("6");
  }

  @Test
  void aStrayTimeIsRefusedWithBothEnds() throws Exception {
    site.assertRefused(
        site.ingest(site.write("a.csv", CLEAN + "17,n1,r1,1,1\n")),
        "\"n1\" runs from time 17 to 1587750900",
        "4,000,000 steps");
  }

  @Test
  void aRejectedLineStaysTextInASpreadsheet() throws Exception {
    site.ingest(site.write("a.csv", CLEAN + "=1+1\n")).assertSucceeded();
    assertThat(site.out().resolve("rejected/samples-part-00000.csv")).content().contains(",'=1+1");
  }
}
