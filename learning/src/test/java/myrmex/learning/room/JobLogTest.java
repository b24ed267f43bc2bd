package myrmex.learning.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;

class JobLogTest {
  private static JobLog.Entry run(String user, double day, double hours, double utilisation) {
    return new JobLog.Entry(
        user, day * 86_400, day * 86_400 + hours * 3600, hours * 3600, 4, utilisation);
  }

  @Test
  void theLastDaysWithAFifthOfTheJobsAndOfTheWorkAreForTheTest() {
    JobLog even =
        JobLog.of(IntStream.range(0, 10).mapToObj(day -> run("a", day, 1, 1)).toList(), "log");
    assertThat(even.test()).extracting(JobRequest::day).containsExactly(8L, 9L);
    assertThat(even.training()).hasSize(8);
    JobLog lightAtTheEnd =
        JobLog.of(
            IntStream.range(0, 10).mapToObj(day -> run("a", day, day < 7 ? 10 : 1, 1)).toList(),
            "log");
    assertThat(lightAtTheEnd.test())
        .extracting(JobRequest::day)
        .containsExactly(5L, 6L, 7L, 8L, 9L);
  }

  @Test
  void utilisationIsExpectedOnlyFromTheUsersRunsThatHadEnded() {
    JobLog log =
        JobLog.of(
            List.of(
                run("busy", 0, 20, 1),
                run("idle", 0, 20, 0),
                run("busy", 0.5, 1000, 0),
                run("busy", 1, 1, 0),
                run("idle", 1, 1, 1)),
            "log");
    assertThat(log.training())
        .extracting(JobRequest::expectedUtilisation)
        .containsExactly(0.5f, 0.5f, 0.5f);
    assertThat(log.test().get(0).expectedUtilisation()).isGreaterThan(0.95f);
    assertThat(log.test().get(1).expectedUtilisation()).isLessThan(0.05f);
  }

  @Test
  void oneDayIsRefused() {
    assertThatThrownBy(() -> JobLog.of(List.of(run("a", 0, 1, 1), run("a", 0.9, 30, 1)), "log"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("at least two days");
  }
}
