package myrmex.jobs.workflow;

import static myrmex.jobs.Outcome.myrmex;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which logs the shipped {@code daily} and {@code day} read. Their stages only leave marks. */
class DailyAppTest {
  @TempDir private Path folder;

  @BeforeEach
  void copyApps() throws IOException {
    for (String file :
        List.of("daily/coordinator.xml", "daily/job.properties", "day/workflow.xml")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.writeString(
          folder.resolve(file),
          Files.readString(Path.of("../workflows/apps", file))
              .replaceAll(
                  "(?s)<java>.*?--input=(.*?)</arg>.*?</java>",
                  "<fs><move source='$1' target='\\${logs}/read'/></fs>")
              .replaceAll(
                  "(?s)<sub-workflow>.*?</sub-workflow>",
                  "<fs><touchz path='\\${logs}/analysed/\\${day}'/></fs>"));
    }
  }

  /** Each log can be read only once. */
  private void run(String zone, String start, String end) throws IOException {
    Path logs = Files.createDirectories(folder.resolve("logs/read")).getParent();
    LocalDate first = LocalDate.parse(start.substring(0, 10)).minusDays(3);
    for (LocalDate day : first.datesUntil(first.plusDays(12)).toList()) {
      Files.createFile(logs.resolve(day.format(DateTimeFormatter.BASIC_ISO_DATE)));
    }
    myrmex(
            "workflow",
            "coordinate",
            "--app",
            folder.resolve("daily"),
            "-Dlogs=" + logs,
            "-Dtimezone=" + zone,
            "-Dstart=" + start,
            "-Dend=" + end,
            "-Dretries=0",
            "--out",
            folder.resolve("out"))
        .assertSucceeded();
  }

  private String[] days(String list) {
    return folder.resolve("logs").resolve(list).toFile().list();
  }

  @ParameterizedTest
  @CsvSource({
    "UTC, 2024-06-02T06:00Z, 2024-06-05T00:00Z, 2024-06-01, 3",
    "Europe/Brussels, 2024-10-24T23:30Z, 2024-10-29T12:00Z, 2024-10-24, 5",
    "Europe/Brussels, 2024-03-29T00:30Z, 2024-04-02T12:00Z, 2024-03-28, 5",
    "Europe/Brussels, 2024-03-29T01:30Z, 2024-04-02T12:00Z, 2024-03-28, 5",
    "America/New_York, 2024-11-01T23:30Z, 2024-11-05T12:00Z, 2024-10-31, 4",
    "America/Los_Angeles, 2024-03-09T06:00Z, 2024-03-12T12:00Z, 2024-03-07, 4",
    "Australia/Lord_Howe, 2024-04-04T23:45Z, 2024-04-08T12:00Z, 2024-04-04, 4",
    "Asia/Kathmandu, 2024-06-01T18:15Z, 2024-06-04T00:00Z, 2024-06-01, 3"
  })
  void everyLocalDayIsReadOnceAfterItHasEnded(
      String zone, String start, String end, LocalDate first, int count) throws IOException {
    run(zone, start, end);
    List<String> expected =
        first
            .datesUntil(first.plusDays(count))
            .map(DateTimeFormatter.BASIC_ISO_DATE::format)
            .toList();
    assertThat(days("read")).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(days("analysed")).containsExactly(expected.get(count - 1));
  }

  /** In Nuuk, 30 March 2024 had no 23:30. */
  @Test
  void aDayWithoutARunIsReadByTheNext() throws IOException {
    run("America/Nuuk", "2024-03-30T01:30Z", "2024-03-31T12:00Z");
    assertThat(days("read")).containsExactlyInAnyOrder("20240328", "20240329", "20240330");
  }

  @Test
  void theAnalysisIsNotLeftToARunThatTheClocksPushPastTheEnd() throws IOException {
    run("Europe/Brussels", "2024-10-26T06:00Z", "2024-10-27T06:30Z");
    assertThat(days("analysed")).containsExactly("20241025");
  }
}
