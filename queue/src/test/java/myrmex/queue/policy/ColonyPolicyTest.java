package myrmex.queue.policy;

import static myrmex.queue.policy.PoliciesTest.waits;
import static myrmex.queue.replay.SiteLogs.DAY;
import static myrmex.queue.replay.SiteLogs.HOUR;
import static myrmex.queue.replay.SiteLogs.job;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import myrmex.colony.Mechanism;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Replay;
import myrmex.queue.replay.Site;
import myrmex.queue.replay.SiteLogs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ColonyPolicyTest {
  private static final List<LoggedJob> BUSY = SiteLogs.jobs(1, 20, 20);

  private static double[] colony(List<LoggedJob> jobs, long seed, Mechanism... without)
      throws InterruptedException {
    ColonySettings settings = new ColonySettings(seed, 16, Set.of(without));
    return new Replay(jobs, Site.plain(24), 1).waits(() -> BuiltInPolicy.COLONY.create(settings));
  }

  private static double longest(double[] waits) {
    return Arrays.stream(waits).max().orElseThrow();
  }

  @Test
  void itWaitsLessThanEasyAndNoJobTwiceAsLong() throws Exception {
    for (long seed = 0; seed < 5; seed++) {
      List<LoggedJob> jobs = SiteLogs.jobs(seed, 20, 20);
      double[] easy = waits(jobs, 24, BuiltInPolicy.EASY);
      double[] colony = colony(jobs, 1);

      assertThat(Arrays.stream(colony).sum()).isLessThan(Arrays.stream(easy).sum());
      assertThat(longest(colony)).isLessThan(2 * longest(easy));
    }
  }

  @Test
  void aSeedRepeatsItsReplay() throws Exception {
    assertThat(colony(BUSY, 1)).isEqualTo(colony(BUSY, 1)).isNotEqualTo(colony(BUSY, 2));
  }

  @ParameterizedTest
  @EnumSource
  void eachMechanismCanBeSwitchedOff(Mechanism mechanism) throws Exception {
    List<LoggedJob> jobs = new ArrayList<>(BUSY);
    BUSY.forEach(own -> jobs.add(job("trials", "", own.submitS() + HOUR, 5, 1, 60)));

    assertThat(colony(jobs, 1, mechanism)).isNotEqualTo(colony(jobs, 1));
  }

  /**
   * The small jobs overlap, and their requests are far too long, so no gap ever opens by itself.
   */
  @Test
  void anEndlessStreamOfSmallJobsDoesNotStarveAWideOne() throws Exception {
    List<LoggedJob> jobs = new ArrayList<>();
    for (double timeS = 0; timeS < 10 * DAY; timeS += 300) {
      jobs.add(job("stream", "", timeS, 1000, 4, DAY));
    }
    LoggedJob wide = job("wide", "", DAY + 1, 5 * HOUR, 24, 6 * HOUR);
    jobs.add(wide);
    jobs.sort(Comparator.comparingDouble(LoggedJob::submitS));
    int place = jobs.indexOf(wide);

    assertThat(colony(jobs, 1)[place]).isLessThan(HOUR);
  }

  @Test
  void whereEasyLetsNoJobWaitNeitherDoesTheColony() throws Exception {
    List<LoggedJob> packed =
        SiteLogs.run(BUSY, Site.plain(24), BuiltInPolicy.EASY).stream()
            .map(own -> job("u", "", own.startS(), own.runS(), own.cores(), own.requestS()))
            .toList();

    assertThat(colony(packed, 1)).containsOnly(0);
  }

  @Test
  void itLearnsThatAUsersLongRequestsAreShortJobs() throws Exception {
    List<LoggedJob> jobs =
        List.of(
            job("quick", "", 0, 30, 12, DAY),
            job("other", "", 100, 2 * HOUR, 24, 2 * HOUR),
            job("other", "", 101, 2 * HOUR, 24, 2 * HOUR),
            job("slow", "", 3 * HOUR, 2 * HOUR, 16, 2 * HOUR),
            job("quick", "", 3 * HOUR + 1, 30, 12, DAY));
    double[] waits = colony(jobs, 1);

    assertThat(waits[4]).isEqualTo(HOUR + 99);
    assertThat(waits[3]).isEqualTo(HOUR + 130);
  }

  /** Follows FCFS, so that the shadow's jobs start at other times than the real ones. */
  private static final class Shadowed implements Policy {
    final EasyShadow shadow = new EasyShadow();
    final List<Job> newcomers = new ArrayList<>();
    double longestS;

    @Override
    public void queued(Job job) {
      newcomers.add(job);
    }

    @Override
    public void ended(Job job, double runS) {
      shadow.reallyEnded(job, runS);
    }

    @Override
    public void schedule(Cluster cluster) {
      longestS = Math.max(longestS, shadow.longestWaitS(cluster.nowS()));
      newcomers.forEach(job -> shadow.reallyQueued(job, cluster));
      newcomers.clear();
      while (!cluster.waiting().isEmpty()
          && cluster.waiting().first().cores() <= cluster.freeCores()) {
        shadow.reallyStarted(cluster.waiting().first(), cluster.nowS());
        cluster.start(cluster.waiting().first());
      }
    }
  }

  @Test
  void theShadowReachesEasysLongestWaitAndNeverPassesIt() throws Exception {
    for (long seed = 0; seed < 10; seed++) {
      List<LoggedJob> jobs = new ArrayList<>(SiteLogs.jobs(seed, 10, 20));
      jobs.add(job("last", "", SiteLogs.MONDAY + 100 * DAY, 1, 1, 1));
      Shadowed policy = new Shadowed();
      double cycleS = seed % 2 * 300;
      Replay replay = new Replay(jobs, Site.plain(24).withCycle(cycleS), 1);
      double[] real = replay.waits(() -> policy);
      double[] easy = replay.waits(Easy::new);

      assertThat(real).isNotEqualTo(easy);
      assertThat(policy.longestS).isBetween(longest(easy) - cycleS, longest(easy));
    }
  }
}
