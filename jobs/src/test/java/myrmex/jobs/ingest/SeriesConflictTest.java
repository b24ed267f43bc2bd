package myrmex.jobs.ingest;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows that give one series several values at one time. */
class SeriesConflictTest {
  private static final String FIRST = "series,time,x,y\na,0,90,1\na,300,11,2\n";
  private static final String CORRECTION = "series,time,x,y\na,0,10,\na,300,11,2\n";
  private static final String NAMED =
      "__name__,node,time,value\nload,a,0,2\nTemp,a,0,60\nload,a,60,3\nTemp,a,60,61\n";
  private static final String CLOCKS_GO_BACK =
      """
      time,node,x
      2023-10-29 01:00,a,1
      2023-10-29 02:00,a,2
      2023-10-29 02:00,a,8
      2023-10-29 03:00,a,5
      """;

  private Site site;

  @BeforeEach
  void open(@TempDir Path folder) {
    site = new Site(folder, "series");
  }

  @Test
  void aLaterAppendCorrectsWhateverItsNameAndOutlastsTheGrowthOfTheOlderFile() throws Exception {
    site.ingest(site.write("b.csv", FIRST)).assertSucceeded();
    site.ingest(site.write("a.csv", CORRECTION), "--append").assertSucceeded();
    assertThat(site.rows("select x, y from series")).containsExactly("10.0 1.0", "11.0 2.0");
    assertThat(site.summary("/counts")).contains("'corrected_samples':1", "'repeated_samples':1");

    site.ingest(site.write("b.csv", FIRST + "a,300,12,2\n"), "--append").assertSucceeded();
    assertThat(site.rows("select x from series")).containsExactly("10.0", "12.0");
  }

  /** The stored tables hold 10 and 20 at time 0, and then 5 and 6. */
  @Test
  void tablesOfVersion1KeepTheirMeansAndTakeCorrections() throws Exception {
    FileUtils.copyDirectory(
        Path.of(getClass().getResource("series-tables-0.1.0").toURI()).toFile(),
        site.out().toFile());
    site.ingest(site.write("a.csv", "series,time,x\na,600,9\n"), "--append").assertSucceeded();
    assertThat(site.rows("select x from series")).containsExactly("15.0", "5.0", "9.0");
  }

  @Test
  void aRawOnlyAppendKeepsTheSeriesThatAreThereUpToDate() throws Exception {
    site.ingest(site.write("a.csv", FIRST), "--raw-only").assertSucceeded();
    site.ingest(site.write("b.csv", CORRECTION), "--append", "--raw-only").assertSucceeded();
    assertThat(site.out().resolve("series")).doesNotExist();

    site.ingest(site.in(), "--append").assertSucceeded();
    site.ingest(site.write("c.csv", "series,time,x\na,600,3\n"), "--append", "--raw-only")
        .assertSucceeded();
    assertThat(site.rows("select x from series")).containsExactly("10.0", "11.0", "3.0");
  }

  @Test
  void twoFilesOfOneIngestThatDisagreeAreNamed() throws Exception {
    site.write("a.csv", FIRST);
    site.write("b.csv", "\n" + CORRECTION);
    site.assertRefused(
        site.ingest(site.in()), "a.csv line 2 and ", "b.csv line 3", "x 90 and 10", "--append");
  }

  @ParameterizedTest
  @CsvSource({"last, 10.0", "max, 90.0", "mean, 50.0"})
  void aRuleSettlesThemAndHoldsForAppends(String rule, String value) throws Exception {
    site.write("a.csv", FIRST);
    site.write("b.csv", CORRECTION);
    site.ingest(site.in(), "--duplicates", rule).assertSucceeded();
    site.ingest(site.write("c.csv", "series,time,x\na,600,3\n"), "--append").assertSucceeded();
    assertThat(site.rows("select x from series")).containsExactly(value, "11.0", "3.0");
  }

  @Test
  void aStrayInALongSeriesKeepsTheLargerValueButNotInARepeatedHour() throws Exception {
    long clocksGoBack = 1_698_544_800;
    String text =
        IntStream.range(0, 200)
            .mapToObj(i -> "a,%d,5\n".formatted(clocksGoBack + 3600L * i))
            .collect(joining("", "series,time,x\n", "a,%d,40\n"));
    site.assertRefused(
        site.ingest(site.write("a.csv", text.formatted(clocksGoBack))), "--time-zone");

    site.ingest(site.write("a.csv", text.formatted(clocksGoBack + 3600 * 60))).assertSucceeded();
    assertThat(site.rows("select x from series where x > 5")).containsExactly("40.0");
    assertThat(site.summary("/counts/conflicting_samples")).isEqualTo("1");
  }

  @Test
  void aColumnOfMetricNamesGivesAMetricForEach() throws Exception {
    Path file = site.write("a.csv", NAMED);
    site.assertRefused(
        site.ingest(file, "--ignore-column", "__name__"), "line 2 and line 3", "value 2 and 60");
    site.assertRefused(site.ingest(file, "--column", "group=__name__"), "--column metric=");
    site.ingest(file).assertSucceeded();
    assertThat(site.rows("select load, \"temp\" from series"))
        .containsExactly("2.0 60.0", "3.0 61.0");

    site.ingest(
            site.write("b.csv", "what,node,time,min,max\nload,b,0,1,4\n"),
            "--append",
            "--column",
            "metric=what")
        .assertSucceeded();
    assertThat(site.rows("select load_min, load_max from series where series = 'b'"))
        .containsExactly("1.0 4.0");
  }

  @Test
  void localTimesNeedTheirZoneWhichHoldsForAppends() throws Exception {
    Path file = site.write("a.csv", CLOCKS_GO_BACK);
    site.assertRefused(site.ingest(file), "line 3 and line 4", "--time-zone");
    site.assertRefused(site.ingest(file, "--time-zone", "Mars"), "Europe/Berlin");

    site.ingest(file, "--time-zone", "europe/paris").assertSucceeded();
    site.ingest(
            site.write("b.csv", "time,node,x\n2023-10-29 04:00,a,6\n2023-10-29T04:00Z,a,7\n"),
            "--append")
        .assertSucceeded();
    assertThat(site.rows("select (time - 1698537600) // 3600, x from series"))
        .containsExactly("-1 1.0", "0 2.0", "1 8.0", "2 5.0", "3 6.0", "4 7.0");
  }

  @Test
  void anAppendNeitherTakesARepeatedHourForACorrectionNorChangesTheZone() throws Exception {
    site.ingest(site.write("a.csv", "time,node,x\n2023-10-29 02:00,a,90\n")).assertSucceeded();
    Path second = site.write("b.csv", "time,node,x\n2023-10-29 02:00,a,10\n");

    site.ingest(second, "--append").assertRefused("ingest all files with their --time-zone");
    site.ingest(second, "--append", "--time-zone", "Europe/Berlin")
        .assertRefused("in the zone UTC", "--overwrite");
    assertThat(site.rows("select x from series")).containsExactly("90.0");
  }

  @Test
  void oneLargeNumberInThousandsIsAskedAboutAndNotDropped() throws Exception {
    Path file =
        site.write(
            "a.csv",
            IntStream.range(0, 1200)
                .mapToObj(i -> "a;%d;900\n".formatted(60 * i))
                .collect(joining("", "series;time;x\n", "a;72000;1,204\n")));
    site.assertRefused(site.ingest(file), "a.csv line 1202", "--comma thousands");
    site.ingest(file, "--comma", "thousands").assertSucceeded();
    assertThat(site.rows("select max(x) from series")).containsExactly("1204.0");
  }

  @Test
  void aFileThatIsMostlyBadFailsHoweverSmallItIs() throws Exception {
    site.write("a.csv", FIRST);
    site.write("b.csv", "series,time,x\nb,0,1\nb,300,high\nb,600,low\n");
    site.assertRefused(site.ingest(site.in()), "most lines of", "b.csv", "high");
  }
}
