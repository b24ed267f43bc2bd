package myrmex.queue.study;

import static myrmex.queue.replay.SiteLogs.DAY;
import static myrmex.queue.replay.SiteLogs.MONDAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import myrmex.core.task.ThreadRunner;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Outage;
import myrmex.queue.replay.Site;
import myrmex.queue.replay.SiteLogs;
import org.junit.jupiter.api.Test;

class SubmitsTest {
  @Test
  void underMoreLoadTheJobsOfAnOutageKeepTheirDistance() throws Exception {
    Site site =
        Site.plain(64).withOutages(List.of(Outage.sudden(MONDAY + 4 * DAY, MONDAY + 7 * DAY)));
    List<LoggedJob> log = SiteLogs.run(SiteLogs.jobs(1, 12, 30), site, BuiltInPolicy.EASY);
    List<PolicyChoice> easy =
        List.of(new PolicyChoice.BuiltIn(BuiltInPolicy.EASY, ColonySettings.DEFAULT));
    int[] during =
        IntStream.range(0, log.size())
            .filter(job -> Math.abs(log.get(job).submitS() - MONDAY - 5.7 * DAY) < DAY)
            .toArray();
    int first = during[0];
    int last = during[during.length - 1];

    double[] submits =
        Study.of(
                new Question(
                    List.of(ClusterSize.OWN), easy, false, false, 2, null, ColonySettings.DEFAULT),
                Workload.of(log, Optional.empty(), OptionalLong.of(64)),
                new ThreadRunner(1, () -> {}),
                line -> {})
            .submits();

    assertThat(submits[last] - submits[first])
        .isEqualTo(log.get(last).submitS() - log.get(first).submitS())
        .isGreaterThan(DAY);
  }
}
