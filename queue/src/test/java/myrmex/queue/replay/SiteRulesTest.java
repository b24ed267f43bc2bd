package myrmex.queue.replay;

import static myrmex.queue.replay.SiteLogs.DAY;
import static myrmex.queue.replay.SiteLogs.HOUR;
import static myrmex.queue.replay.SiteLogs.MONDAY;
import static myrmex.queue.replay.SiteLogs.job;
import static myrmex.queue.replay.SiteLogs.peak;
import static myrmex.queue.replay.SiteLogs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.queue.Run;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SiteRulesTest {
  private static final Timetable SHORT_BY_DAY =
      new Timetable(
          IntStream.range(0, Timetable.HOURS)
              .mapToObj(hour -> hour % 24 / 8 == 1 ? 2 * HOUR : Double.POSITIVE_INFINITY)
              .toList());

  private static List<Double> starts(Site site, LoggedJob... jobs) throws InterruptedException {
    return run(List.of(jobs), site, BuiltInPolicy.EASY).stream().map(LoggedJob::startS).toList();
  }

  private static Site limited(long cores, Limit... limits) {
    return Site.plain(cores).withEachPool(pool -> pool.withLimits(List.of(limits)));
  }

  @ParameterizedTest
  @EnumSource(BuiltInPolicy.class)
  void everyPolicyStartsEveryJobWithinAllTheRulesAtOnce(BuiltInPolicy policy) throws Exception {
    Outage outage =
        new Outage(MONDAY + DAY, MONDAY + 2 * DAY, MONDAY + 2 * DAY, MONDAY + 2.2 * DAY);
    List<Pool.Level> levels =
        List.of(new Pool.Level(MONDAY + 3 * DAY, 0.2), new Pool.Level(MONDAY + 3.5 * DAY, 1));
    Site site =
        limited(
                24,
                Limit.ofUser(null, null, Limit.NONE, 3),
                Limit.ofUser("u1", null, 10, Limit.NONE),
                Limit.ofUser(null, "b", Limit.NONE, 2),
                Limit.ofQueue("a", 14))
            .withEachPool(pool -> pool.withLevels(levels).withUsableShare(0.9))
            .withOutages(List.of(outage))
            .withTimetable(SHORT_BY_DAY)
            .withCycle(30);
    for (int seed = 0; seed < 3; seed++) {
      List<LoggedJob> log = run(SiteLogs.jobs(seed, 5, 13), site, policy);

      for (LoggedJob job : log) {
        assertThat(job.waitS()).isNotNaN().isNotNegative();
        assertThat(job.startS() % 30).isZero();
        assertThat(job.requestS()).isLessThanOrEqualTo(SHORT_BY_DAY.longestAt(job.startS()));
        if (job.startS() >= outage.announcedS() && job.startS() < outage.toS()) {
          assertThat(job.startS() + job.requestS()).isLessThanOrEqualTo(outage.drainedS());
        }
        if (job.startS() >= levels.get(0).fromS() && job.startS() < levels.get(1).fromS()) {
          assertThat(SiteLogs.sumAt(log, job.startS(), LoggedJob::cores))
              .isLessThanOrEqualTo(Math.max(5, job.cores()));
        }
      }
      assertThat(peak(log, LoggedJob::cores)).isLessThanOrEqualTo(24);
      assertThat(peak(log, job -> job.owner().queue().equals("a") ? job.cores() : 0))
          .isLessThanOrEqualTo(14);
      for (int number = 0; number < 8; number++) {
        String user = "u" + number;
        List<LoggedJob> own = log.stream().filter(job -> job.owner().user().equals(user)).toList();
        assertThat(peak(own, job -> charge(user, job))).isLessThanOrEqualTo(number == 1 ? 10 : 3);
        assertThat(peak(own, job -> job.owner().queue().equals("b") ? 1 : 0))
            .isLessThanOrEqualTo(2);
      }
    }
  }

  /** What counts against a user's limit. */
  private static long charge(String user, LoggedJob job) {
    return user.equals("u1") ? job.cores() : 1;
  }

  @Test
  void aLimitHoldsBackOnlyItsUserAndLetsALargerJobRunAlone() throws Exception {
    assertThat(
            starts(
                limited(100, Limit.ofUser("ann", null, 4, Limit.NONE)),
                job("ann", "", 0, 100, 3, 100),
                job("ann", "", 1, 100, 6, 100),
                job("ann", "", 2, 100, 1, 100),
                job("bob", "", 3, 100, 50, 100)))
        .containsExactly(0.0, 100.0, 200.0, 3.0);
  }

  @Test
  void aJobThatADrainHoldsBackUsesNoneOfItsUsersLimit() throws Exception {
    Site site =
        limited(1, Limit.ofUser(null, null, Limit.NONE, 1))
            .withOutages(List.of(new Outage(10, 500, 500, 900)));

    assertThat(
            starts(
                site,
                job("bob", "", 0, 100, 1, 100),
                job("ann", "", 1, 50, 1, 600),
                job("ann", "", 2, 50, 1, 400),
                job("cy", "", 600, 1, 1, 1)))
        .containsExactly(0.0, 900.0, 100.0, 950.0);
  }

  @Test
  void aJobTooWideForTheCoresInServiceRunsAloneEvenWhenMoreReturn() throws Exception {
    List<Pool.Level> levels = List.of(new Pool.Level(0, 0.5), new Pool.Level(50, 1));

    assertThat(
            starts(
                Site.plain(10).withEachPool(pool -> pool.withLevels(levels)),
                job("ann", "", 0, 100, 8, 100),
                job("bob", "", 60, 100, 5, 100),
                job("cy", "", 61, 100, 5, 100)))
        .containsExactly(0.0, 100.0, 100.0);
  }

  @Test
  void onlyAJobThatNeedsOverHalfOfTheUsableCoresHasTheSpareOnes() throws Exception {
    Site site = Site.plain(10).withEachPool(pool -> pool.withUsableShare(0.8));
    LoggedJob small = job("cy", "", 2, 100, 1, 100);

    assertThat(starts(site, job("ann", "", 0, 100, 4, 100), job("bob", "", 1, 100, 4, 100), small))
        .containsExactly(0.0, 1.0, 100.0);
    assertThat(starts(site, job("ann", "", 0, 100, 8, 100), job("bob", "", 1, 100, 2, 100), small))
        .containsExactly(0.0, 1.0, 100.0);
  }

  @Test
  void onWholeNodesAJobTakesEachOfItsHosts() throws Exception {
    List<Run.Host> two = List.of(new Run.Host("n1", 1), new Run.Host("n2", 1));

    assertThat(
            starts(
                Site.plain(12).withEachPool(pool -> pool.withNodeCores(4)),
                SiteLogs.copy(job("ann", "", 0, 100, 2, 100), 0, Double.NaN, two, true),
                job("bob", "", 1, 200, 1, 200),
                job("cy", "", 2, 100, 1, 100)))
        .containsExactly(0.0, 1.0, 100.0);
  }

  @Test
  void poolsLendNoCoresAndTheFirstTakesUnknownQueues() throws Exception {
    Site site = Site.plain(1).withPools(List.of(Pool.of(Set.of("a"), 4), Pool.of(Set.of("b"), 1)));

    assertThat(
            starts(
                site,
                job("ann", "b", 0, 100, 1, 100),
                job("ann", "b", 1, 100, 1, 100),
                job("ann", "b", 2, 100, 2, 100),
                job("ann", "new", 3, 100, 4, 100)))
        .containsExactly(0.0, 100.0, Double.NaN, 3.0);
  }

  @Test
  void moreLoadBringsAnOutageSoonerAndDoesNotShortenIt() throws Exception {
    Site site = Site.plain(4).withOutages(List.of(Outage.sudden(100, 300)));
    List<LoggedJob> jobs =
        List.of(
            job("ann", "", 0, 1, 1, 1), job("ann", "", 200, 1, 1, 1), job("ann", "", 400, 1, 1, 1));
    Replay replay = new Replay(jobs, site, 2);

    assertThat(replay.submits()).containsExactly(0, 150, 300);
    assertThat(replay.waits(() -> BuiltInPolicy.EASY.create(ColonySettings.DEFAULT)))
        .containsExactly(0, 100, 0);
  }

  @Test
  void aPolicyThatStartsNothingIsRefusedUnderATimetableToo() {
    Replay replay =
        new Replay(
            List.of(job("ann", "", 0, 1, 1, 1)), Site.plain(1).withTimetable(SHORT_BY_DAY), 1);

    assertThatThrownBy(() -> replay.waits(() -> cluster -> {}))
        .isInstanceOf(BadInputException.class);
  }

  @Test
  void aResizedSiteHasExactlyItsCoresAndNoPoolShrinksAsItGrows() {
    Random random = new Random(1);
    for (int round = 0; round < 20; round++) {
      List<Pool> pools = new ArrayList<>();
      for (int pool = random.nextInt(7); pool >= 0; pool--) {
        pools.add(Pool.of(Set.of("q" + pool), 1 + random.nextInt(30)));
      }
      Site site = Site.plain(1).withPools(pools);

      assertThat(site.resized(site.cores())).isEqualTo(site);
      assertThat(site.resized(Long.MAX_VALUE / 2).cores()).isEqualTo(Long.MAX_VALUE / 2);
      for (int cores = 1; cores < 250; cores++) {
        Site smaller = site.resized(cores);
        Site larger = site.resized(cores + 1);
        assertThat(smaller.cores()).isEqualTo(cores);
        assertThat(IntStream.range(0, pools.size()))
            .allMatch(at -> smaller.pools().get(at).cores() <= larger.pools().get(at).cores());
      }
    }
  }

  @Test
  void poolsAndCapsChangeByWholeHosts() {
    Site site =
        Site.plain(1)
            .withPools(List.of(Pool.of(Set.of("a"), 96), Pool.of(Set.of("b"), 16)))
            .withEachPool(pool -> pool.withHostCores(8));
    Site capped = limited(96, Limit.ofQueue("a", 16)).withEachPool(pool -> pool.withHostCores(8));

    assertThat(site.resized(106).pools()).extracting(Pool::cores).containsExactly(90L, 16L);
    assertThat(site.resized(119).pools()).extracting(Pool::cores).containsExactly(103L, 16L);
    assertThat(site.resized(170).pools()).extracting(Pool::cores).containsExactly(146L, 24L);
    assertThat(site.resized(56).pools()).extracting(Pool::cores).containsExactly(48L, 8L);
    assertThat(IntStream.range(1, 300)).allMatch(cores -> site.resized(cores).cores() == cores);
    assertThat(capped.resized(90).pools().get(0).limits()).containsExactly(Limit.ofQueue("a", 16));
    assertThat(capped.resized(150).pools().get(0).limits()).containsExactly(Limit.ofQueue("a", 24));
  }

  @Test
  void aQueuesCapGrowsWithTheClusterAndAUsersLimitDoesNot() {
    Limit user = Limit.ofUser("ann", null, 10, 2);

    assertThat(limited(40, user, Limit.ofQueue("a", 20)).resized(60))
        .isEqualTo(limited(60, user, Limit.ofQueue("a", 30)));
  }
}
