package myrmex.queue.policy;

import static myrmex.queue.replay.SiteLogs.DAY;
import static myrmex.queue.replay.SiteLogs.HOUR;
import static myrmex.queue.replay.SiteLogs.job;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Replay;
import myrmex.queue.replay.Site;
import myrmex.queue.replay.SiteLogs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PoliciesTest {
  private static final int CORES = 16;

  static double[] waits(List<LoggedJob> jobs, long cores, BuiltInPolicy policy)
      throws InterruptedException {
    return new Replay(jobs, Site.plain(cores), 1)
        .waits(() -> policy.create(ColonySettings.DEFAULT));
  }

  /** A busy log with ties, runs of no time, runs past their requests, and jobs without one. */
  private static List<LoggedJob> awkwardLog(long seed, boolean overruns) {
    Random random = new Random(seed);
    List<LoggedJob> jobs = new ArrayList<>();
    double timeS = 0;
    for (int left = 150; left > 0; left--) {
      timeS += 300 * random.nextInt(4);
      double runS = 600 * random.nextInt(8);
      double requestS = Math.max(600, runS + 600 * (random.nextInt(6) - (overruns ? 2 : 0)));
      jobs.add(
          job(
              "u" + random.nextInt(4),
              "",
              timeS,
              runS,
              1 + random.nextInt(1 + random.nextInt(CORES)),
              overruns && random.nextInt(20) == 0 ? Double.NaN : requestS));
    }
    return jobs;
  }

  private static LoggedJob withRun(LoggedJob job, double runS) {
    return job(job.owner().user(), "", job.submitS(), runS, job.cores(), job.requestS());
  }

  @ParameterizedTest
  @EnumSource
  void everyJobStartsAfterItsSubmissionAndWithinTheCores(BuiltInPolicy policy) throws Exception {
    for (long seed = 0; seed < 10; seed++) {
      List<LoggedJob> log = SiteLogs.run(awkwardLog(seed, true), Site.plain(CORES), policy);

      assertThat(log).allMatch(job -> job.waitS() >= 0).anyMatch(job -> job.waitS() > HOUR);
      assertThat(SiteLogs.peak(log, LoggedJob::cores)).isEqualTo(CORES);
    }
  }

  /** Whether a job's run time changes a start before the earlier of its two ends. */
  private static boolean peeks(long seed, Replayer replayer) throws InterruptedException {
    List<LoggedJob> jobs = awkwardLog(seed, true);
    Random random = new Random(seed);
    int changed = 30 + random.nextInt(100);
    LoggedJob job = jobs.get(changed);
    List<LoggedJob> others = new ArrayList<>(jobs);
    others.set(changed, withRun(job, job.runS() > HOUR / 2 ? 60 : DAY));

    double[] before = replayer.waits(jobs);
    double[] after = replayer.waits(others);
    double endS =
        job.submitS()
            + Math.min(before[changed] + job.runS(), after[changed] + others.get(changed).runS());
    return before[changed] != after[changed]
        || IntStream.range(0, jobs.size())
            .filter(at -> jobs.get(at).submitS() + Math.min(before[at], after[at]) < endS)
            .anyMatch(at -> before[at] != after[at]);
  }

  private interface Replayer {
    double[] waits(List<LoggedJob> jobs) throws InterruptedException;
  }

  @ParameterizedTest
  @EnumSource
  void aRunTimeChangesNoDecisionBeforeTheEarlierOfItsTwoEnds(BuiltInPolicy policy)
      throws Exception {
    for (long seed = 0; seed < 40; seed++) {
      assertThat(peeks(seed, jobs -> waits(jobs, CORES, policy))).as("seed %s", seed).isFalse();
    }
  }

  @Test
  void thatTestCatchesAPolicyWhichIsToldTheRunTimes() throws Exception {
    Replayer told =
        jobs ->
            waits(
                jobs.stream()
                    .map(own -> job("", "", own.submitS(), own.runS(), own.cores(), own.runS()))
                    .toList(),
                CORES,
                BuiltInPolicy.EASY);
    int caught = 0;
    for (long seed = 0; seed < 40; seed++) {
      caught += peeks(seed, told) ? 1 : 0;
    }

    assertThat(caught).isGreaterThan(10);
  }

  /** EASY with a shadow time and extra cores, as Mu'alem and Feitelson state it. */
  private static void textbookEasy(Cluster cluster) {
    double shadowS = Double.NaN;
    long extra = 0;
    for (Job job : cluster.waiting()) {
      boolean fits = job.cores() <= cluster.freeCores();
      if (fits && (Double.isNaN(shadowS) || job.requestS() <= shadowS)) {
        cluster.start(job);
      } else if (fits && job.cores() <= extra) {
        extra -= job.cores();
        cluster.start(job);
      } else if (Double.isNaN(shadowS)) {
        List<RunningJob> running = new ArrayList<>(cluster.running());
        running.sort(Comparator.comparingDouble(own -> own.requestLeftS(cluster.nowS())));
        extra = cluster.freeCores() - job.cores();
        for (RunningJob own : running) {
          if (extra < 0 || own.requestLeftS(cluster.nowS()) == shadowS) {
            shadowS = own.requestLeftS(cluster.nowS());
            extra += own.job().cores();
          }
        }
      }
    }
  }

  @Test
  void easyAgreesWithTheTextbook() throws Exception {
    for (long seed = 0; seed < 30; seed++) {
      List<LoggedJob> jobs = awkwardLog(seed, true);

      assertThat(waits(jobs, CORES, BuiltInPolicy.EASY))
          .isEqualTo(
              new Replay(jobs, Site.plain(CORES), 1).waits(() -> PoliciesTest::textbookEasy));
    }
  }

  @Test
  void theThreeClassicPoliciesDifferInWhomAJobMayDelay() throws Exception {
    List<LoggedJob> jobs =
        List.of(
            job("a", "", 0, 100, 2, 100),
            job("b", "", 1, 100, 3, 100),
            job("c", "", 2, 100, 4, 100),
            job("d", "", 3, 500, 1, 500),
            job("e", "", 4, 50, 1, 50));

    assertThat(waits(jobs, 4, BuiltInPolicy.FCFS)).containsExactly(0, 99, 198, 297, 296);
    assertThat(waits(jobs, 4, BuiltInPolicy.EASY)).containsExactly(0, 99, 501, 0, 0);
    assertThat(waits(jobs, 4, BuiltInPolicy.CONSERVATIVE)).containsExactly(0, 99, 198, 297, 0);
  }

  @Test
  void underConservativeNoLaterJobDelaysOneWhenRequestsAreExact() throws Exception {
    for (long seed = 0; seed < 10; seed++) {
      List<LoggedJob> jobs =
          awkwardLog(seed, false).stream().map(job -> withRun(job, job.requestS())).toList();

      assertThat(waits(jobs, CORES, BuiltInPolicy.CONSERVATIVE))
          .startsWith(waits(jobs.subList(0, 75), CORES, BuiltInPolicy.CONSERVATIVE));
    }
  }

  @Test
  void easyPlusPlusBackfillsByTheUsersLastTwoRuns() throws Exception {
    List<LoggedJob> jobs =
        List.of(
            job("quick", "", 0, 10, 1, DAY),
            job("quick", "", 0, 30, 1, DAY),
            job("a", "", 100, 100, 3, 100),
            job("b", "", 101, 100, 4, 100),
            job("quick", "", 102, 20, 1, DAY));

    assertThat(waits(jobs, 4, BuiltInPolicy.EASY_PLUS_PLUS)).containsExactly(0, 0, 0, 99, 0);
    assertThat(waits(jobs, 4, BuiltInPolicy.EASY)).containsExactly(0, 0, 0, 99, 198);
  }

  @Test
  void fairSharePrefersTheLightUserUntilTheHeavyOneHasWaitedLong() throws Exception {
    List<LoggedJob> soon =
        List.of(
            job("heavy", "", 0, HOUR, 1, HOUR),
            job("heavy", "", 1, 10, 1, 10),
            job("light", "", HOUR - 1, 10, 1, 10));
    List<LoggedJob> late =
        List.of(
            job("heavy", "", 0, 8 * DAY, 1, 8 * DAY),
            job("heavy", "", 1, 10, 1, 10),
            job("light", "", 8 * DAY - 1, 10, 1, 10));

    assertThat(waits(soon, 1, BuiltInPolicy.FAIR_SHARE)).containsExactly(0, HOUR + 9, 1);
    assertThat(waits(late, 1, BuiltInPolicy.FAIR_SHARE)).containsExactly(0, 8 * DAY - 1, 11);
  }
}
