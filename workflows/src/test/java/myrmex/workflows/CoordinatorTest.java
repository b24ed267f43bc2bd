package myrmex.workflows;

import static myrmex.workflows.Apps.action;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.workflows.coordinator.Coordinator;
import myrmex.workflows.el.OozieTime;
import myrmex.workflows.state.RunFolder;
import myrmex.workflows.state.Status;
import myrmex.workflows.state.Step;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(value = 5, unit = TimeUnit.MINUTES)
class CoordinatorTest {
  private static final String DAILY =
      "frequency='${coord:days(1)}' start='2026-03-01T06:00Z' end='2026-03-04T06:00Z' timezone='UTC'";
  private static final String LOGS =
      """
      <datasets><dataset name='log' frequency='${coord:days(1)}' initial-instance='2026-03-01T00:00Z' timezone='UTC'>
      <uri-template>${dir}/logs/${YEAR}${MONTH}${DAY}</uri-template></dataset></datasets>
      <input-events><data-in name='in' dataset='log'><instance>${coord:current(0)}</instance></data-in></input-events>""";
  private static final String DAY = "${coord:formatTime(coord:nominalTime(), 'dd')}";

  private Apps apps;

  @BeforeEach
  void makeFolder(@TempDir Path folder) throws IOException {
    apps = new Apps(Files.createDirectory(folder.resolve("with space")));
  }

  /** Each run makes a file in {@code ran/}, whose name is the value of {@code mark}. */
  private void coordinator(String attributes, String body, String mark) throws IOException {
    apps.workflow(
        "flow", action("a", "<fs><touchz path='${dir}/ran/${mark}'/></fs>", "end", "fail"));
    apps.write(
        "app/coordinator.xml",
        "<coordinator-app xmlns='uri:oozie:coordinator:0.5' name='c' %s>%s<action><workflow><app-path>${dir}/flow</app-path><configuration><property><name>mark</name><value>%s</value></property></configuration></workflow></action></coordinator-app>"
            .formatted(attributes, body, mark));
  }

  private Step run(String now, Optional<Duration> poll) throws IOException, InterruptedException {
    try (RunFolder folder = apps.claim()) {
      return Coordinator.load(apps.hadoop("app"), apps.properties(), apps.context())
          .run(folder.journal(), Clock.fixed(OozieTime.parse(now), ZoneOffset.UTC), poll);
    }
  }

  private Step run(String now) throws IOException, InterruptedException {
    return run(now, Optional.empty());
  }

  /** What has run since this was last asked. */
  private List<String> ran() throws IOException {
    Path folder = Files.createDirectories(apps.dir().resolve("ran"));
    List<String> marks =
        Stream.of(folder.toFile().list()).filter(name -> !name.endsWith(".crc")).sorted().toList();
    FileUtils.cleanDirectory(folder.toFile());
    return marks;
  }

  private void arrive(String... days) throws IOException {
    for (String day : days) {
      apps.write("logs/202603" + day + "/_SUCCESS", "");
    }
  }

  @Test
  void pastDaysAreCaughtUpOnceAndLaterOnesWaitForTheirTime() throws Exception {
    coordinator(DAILY, LOGS, DAY);
    arrive("01", "02", "03", "04");
    assertThat(run("2026-03-03T05:59Z").detail()).isEqualTo("the next run is at 2026-03-03T06:00Z");
    assertThat(ran()).containsExactly("01", "02");
    assertThat(run("2027-01-01T00:00Z").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(ran()).containsExactly("03");
  }

  @Test
  void aDayWithoutItsFlagWaitsTimesOutOnceAndStillRunsWhenItComes() throws Exception {
    coordinator(DAILY, "<controls><timeout>${2 * HOURS}</timeout></controls>" + LOGS, DAY);
    arrive("01", "03");
    apps.write("logs/20260302/part", "");
    Step waiting = run("2026-04-01T00:00Z");
    assertThat(List.of(waiting.status(), waiting.exitCode())).containsExactly(Status.WAITING, 0);
    assertThat(waiting.detail()).endsWith("logs/20260302/_SUCCESS");
    assertThat(ran()).containsExactly("01", "03");
    assertThat(run("2026-04-01T01:59Z").status()).isEqualTo(Status.WAITING);
    assertThat(run("2026-04-01T02:00Z").exitCode()).isEqualTo(1);
    Step later = run("2026-04-02T00:00Z");
    assertThat(List.of(later.status(), later.exitCode())).containsExactly(Status.DONEWITHERROR, 0);
    arrive("02");
    assertThat(run("2026-04-03T00:00Z").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(ran()).containsExactly("02");
  }

  @Test
  void followingStaysUntilTheDataIsThere() throws Exception {
    coordinator(DAILY, LOGS, DAY);
    arrive("01", "03");
    FutureTask<Step> following =
        new FutureTask<>(() -> run("2026-04-01T00:00Z", Optional.of(Duration.ofMillis(10))));
    new Thread(following).start();
    while (!Files.exists(apps.dir().resolve("ran/03")) && !following.isDone()) {
      Thread.sleep(10);
    }
    arrive("02");
    assertThat(following.get().status()).isEqualTo(Status.SUCCEEDED);
    assertThat(ran()).containsExactly("01", "02", "03");
  }

  @Test
  void aFailedDayHoldsUpNoOtherAndIsTriedAgainByTheNextCall() throws Exception {
    coordinator(DAILY, "", DAY);
    apps.write("ran/02", "in the way");
    Step failed = run("2026-04-01T00:00Z");
    assertThat(List.of(failed.status(), failed.exitCode()))
        .containsExactly(Status.DONEWITHERROR, 1);
    assertThat(failed.detail()).startsWith("2026-03-02T06:00Z: a: touchz");
    assertThat(ran()).containsExactly("01", "02", "03");
    assertThat(run("2026-04-01T00:00Z").status()).isEqualTo(Status.SUCCEEDED);
    assertThat(ran()).containsExactly("02");
  }

  @Test
  void noMoreDaysWaitThanTheThrottleAllows() throws Exception {
    coordinator(DAILY, "<controls><throttle>2</throttle></controls>" + LOGS, DAY);
    arrive("03");
    assertThat(run("2026-04-01T00:00Z").detail()).contains("no later time was looked at");
    assertThat(apps.journal().steps())
        .extracting(Step::status)
        .containsExactly(Status.WAITING, Status.WAITING);
  }

  /** In Brussels, 29 March has 23 hours and 25 October 25. */
  @ParameterizedTest
  @CsvSource({
    "days(1), 2026-03-28T05:00Z, 2026-03-30T12:00Z, 0328-0500 0329-0400 0330-0400",
    "hours(24), 2026-03-28T05:00Z, 2026-03-30T12:00Z, 0328-0500 0329-0500 0330-0500",
    "days(1), 2026-03-28T01:30Z, 2026-03-30T12:00Z, 0328-0130 0329-0130 0330-0030",
    "days(1), 2026-10-24T00:30Z, 2026-10-26T12:00Z, 1024-0030 1025-0030 1026-0130",
    "months(1), 2026-01-31T11:00Z, 2026-04-01T00:00Z, 0131-1100 0228-1100 0331-1000"
  })
  void daysKeepTheirLocalTimeWhenTheClocksChange(
      String frequency, String start, String end, String times) throws Exception {
    coordinator(
        "frequency='${coord:%s}' start='%s' end='%s' timezone='Europe/Brussels'"
            .formatted(frequency, start, end),
        "",
        "${coord:formatTime(coord:nominalTime(), 'MMdd-HHmm')}");
    run("2027-01-01T00:00Z");
    assertThat(ran()).containsExactly(times.split(" ", -1));
  }

  @Test
  void aDayOfTwentyThreeHoursWaitsForTwentyThreeHourlyLogs() throws Exception {
    coordinator(
        "frequency='${coord:days(1)}' start='2026-03-28T23:00Z' end='2026-03-29T00:00Z' timezone='Europe/Brussels'",
        """
        <datasets><dataset name='log' frequency='60' initial-instance='2026-01-01T00:00Z' timezone='Europe/Brussels'>
        <uri-template>${dir}/logs/${DAY}${HOUR}</uri-template><done-flag/></dataset></datasets>
        <input-events><data-in name='in' dataset='log'><start-instance>${coord:current(0)}</start-instance>
        <end-instance>${coord:current(coord:hoursInDay(0) - 1)}</end-instance></data-in></input-events>""",
        "${replaceAll(coord:dataIn('in'), '[^,]*/', '')}");
    List<String> hours =
        Stream.concat(
                IntStream.rangeClosed(0, 21).mapToObj(hour -> String.valueOf(2921 - hour)),
                Stream.of("2823"))
            .toList();
    for (String hour : hours) {
      assertThat(run("2026-04-01T00:00Z").status()).isEqualTo(Status.WAITING);
      apps.write("logs/" + hour, "");
    }
    run("2026-04-01T00:00Z");
    assertThat(ran()).containsExactly(String.join(",", hours));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'${coord:days(1)}' start|'0 6 * * *' start|no cron syntax",
        "days(1)}' start|endOfDays(1)}' start|coord:endOfDays is not supported",
        "days(1)}' start|days(0)}' start|from 1 up",
        "timezone='UTC'>|timezone='Mars/Olympus'>|is not a time zone",
        "2026-03-04T06:00Z|2026-03-04|is not a time such as",
        "2026-03-04T06:00Z|2026-02-04T06:00Z|the end must be after",
        "current(0)|latest(0)|coord:latest is not supported",
        "dataset='log'|dataset='lag'|no dataset named",
        "${DAY}<|${WEEK}<|the variable WEEK is not set",
        "coord:nominalTime()|coord:dataIn('out')|the name of a data-in",
        "<datasets>|<controls><execution>LIFO</execution></controls><datasets>|only FIFO",
        "<datasets>|<datasets><include>x</include>|<include> is not supported",
        "<name>mark|<name>other|the variable mark is not set"
      })
  void aFaultIsNamedBeforeAnythingRuns(String right, String wrong, String message)
      throws IOException {
    coordinator(DAILY, LOGS, DAY);
    apps.write(
        "app/coordinator.xml",
        Files.readString(apps.dir().resolve("app/coordinator.xml")).replace(right, wrong));
    assertThatThrownBy(
            () -> Coordinator.load(apps.hadoop("app"), apps.properties(), apps.context()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(message);
  }
}
