package myrmex.jobs.forecast;

import static java.nio.charset.StandardCharsets.UTF_8;
import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import myrmex.core.TimeRange;
import myrmex.jobs.curves.Curves;
import myrmex.queue.forecast.NearTerm;
import myrmex.report.Page;
import myrmex.report.Section;
import myrmex.report.forecast.CapacityForecast;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CapacityCheckTest {
  private static final long START = Instant.parse("2026-01-01T00:00:00Z").getEpochSecond();
  private static final long WEEK = 7 * 86_400;

  @TempDir static Path site;
  @TempDir Path folder;

  /** For 20 weeks, a job of a week: the first has 30 of 100 cores, and each has 2 more. */
  @BeforeAll
  static void ingest() throws IOException {
    StringBuilder swf = new StringBuilder("; UnixStartTime: " + START + "\n; MaxProcs: 100\n");
    for (int week = 0; week < 20; week++) {
      swf.append(
          "%s %s 0 %s %s -1 -1 -1 -1 -1 1 1 1 -1 1 -1 -1 -1\n"
              .formatted(week + 1, week * WEEK, WEEK, 30 + 2 * week));
    }
    Path log = Files.writeString(site.resolve("log.swf"), swf);
    myrmex("ingest", "--input", log, "--out", site.resolve("tables")).assertSucceeded();
  }

  private String page(TimeRange range, OptionalLong cores) throws IOException {
    Curves curves =
        new Curves(new org.apache.hadoop.fs.Path(site.resolve("tables").toUri()), "cluster", range);
    List<NearTerm.Step> steps = List.of(new NearTerm.Step(START + 20 * WEEK, 70, 95));
    CapacityForecast forecast =
        Probe.of(
            folder.resolve("out"),
            workspace -> CapacityCheck.of(curves, workspace, cores, steps, List.of()));
    Page page = new Page("tables");
    page.add(forecast.addTo(new Section("Capacity")), "", false, false);
    return new String(page.html(), UTF_8);
  }

  @Test
  void saysWhenTheTrendFillsTheCluster() throws IOException {
    assertThat(page(TimeRange.ALL, OptionalLong.empty()))
        .contains(
            "likely to run out around 2026-06-29",
            "100 cores, as the log states",
            "but it may be at 2026-05-21");
  }

  @Test
  void takesTheCoresThatAreGiven() throws IOException {
    assertThat(page(TimeRange.ALL, OptionalLong.of(70)))
        .contains("already full, as it was in 7 of the last 13 weeks", "likely to be full at");
  }

  @Test
  void readsNoFurtherThanTheRange() throws IOException {
    TimeRange range = new TimeRange(Long.MIN_VALUE, (START + 5 * WEEK) * 1_000_000);

    assertThat(page(range, OptionalLong.empty())).contains("it has 5 whole weeks, and needs 13");
  }
}
