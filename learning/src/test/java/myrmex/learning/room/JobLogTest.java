package myrmex.learning.room;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import org.junit.jupiter.api.Test;

class JobLogTest {
  private static JobLog.Entry run(String user, double day, double hours, double utilisation) {
    return new JobLog.Entry(
        user, day * 86_400, day * 86_400 + hours * 3600, hours * 3600, 4, utilisation, Double.NaN);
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

  @Test
  void aTimedJobIsExpectedToBeLikeThoseThatStillRunAndToUseItsUsersShareOfItsLimit() {
    List<JobLog.Entry> runs = new ArrayList<>();
    for (int day = 0; day < 40; day++) {
      runs.add(new JobLog.Entry("brief", day * 86_400, day * 86_400 + 360, 360, 4, 1, 3600));
    }
    runs.add(new JobLog.Entry("idle", 0, 100 * 86_400, 100 * 86_400, 64, 0, Double.NaN));
    runs.add(new JobLog.Entry("idle", 3600, 7200, 3600, 64, 1, Double.NaN));
    runs.add(new JobLog.Entry("brief", 50 * 86_400, 51 * 86_400, 86_400, 4, 1, 7200));
    List<TimedJob> timed = JobLog.of(runs, "log").timed();
    TimedJob second =
        timed.stream().filter(job -> job.secondOfDay() == 3600).findFirst().orElseThrow();
    assertThat(second.expectedUtilisation()).isLessThan(0.1f);
    assertThat(second.request().expectedUtilisation()).isGreaterThan(0.5f);
    assertThat(timed.get(timed.size() - 1).expectedS()).isBetween(700, 760);
  }
}
