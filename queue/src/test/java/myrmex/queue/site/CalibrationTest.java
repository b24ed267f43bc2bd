package myrmex.queue.site;

import static myrmex.queue.policy.BuiltInPolicy.EASY;
import static myrmex.queue.replay.SiteLogs.DAY;
import static myrmex.queue.replay.SiteLogs.HOUR;
import static myrmex.queue.replay.SiteLogs.MONDAY;
import static myrmex.queue.replay.SiteLogs.job;
import static myrmex.queue.replay.SiteLogs.jobs;
import static myrmex.queue.replay.SiteLogs.meanWaitS;
import static myrmex.queue.replay.SiteLogs.onHosts;
import static myrmex.queue.replay.SiteLogs.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import myrmex.queue.Run;
import myrmex.queue.load.Capacity;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.replay.Limit;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Outage;
import myrmex.queue.replay.Pool;
import myrmex.queue.replay.Site;
import myrmex.queue.replay.SiteLogs;
import myrmex.queue.replay.Timetable;
import myrmex.queue.site.Inference.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CalibrationTest {
  private static final long SEED = 1;
  private static final Site PLAIN = Site.plain(64);

  private static Calibration calibrate(List<LoggedJob> log) throws InterruptedException {
    return Calibration.of(log, new Capacity(64, 64, Capacity.Basis.STATED, 0));
  }

  private static Site limited(Limit... limits) {
    return PLAIN.withEachPool(pool -> pool.withLimits(List.of(limits)));
  }

  /** Each job fills a node of 8 cores. */
  private static List<LoggedJob> nodeJobs(int days, double meanCores) {
    return jobs(SEED, days, meanCores * 3.75 / 8).stream()
        .map(
            own ->
                job(
                    own.owner().user(),
                    own.owner().queue(),
                    own.submitS(),
                    own.runS(),
                    8,
                    own.requestS()))
        .toList();
  }

  private static void assertRecovers(Site site, List<LoggedJob> log) throws InterruptedException {
    Calibration found = calibrate(log);

    assertThat(found.site().withEachPool(pool -> pool.withHostCores(1))).isEqualTo(site);
    assertThat(found.test().later().error()).isZero();
    assertThat(found.test().later().plainError()).isNegative();
  }

  @ParameterizedTest
  @EnumSource(names = {"FCFS", "EASY", "CONSERVATIVE", "EASY_PLUS_PLUS", "FAIR_SHARE"})
  void aPlainLogShowsItsPolicyAndNoRule(BuiltInPolicy policy) throws Exception {
    for (int meanCores : new int[] {40, 58}) {
      Calibration found = calibrate(run(jobs(SEED + meanCores, 30, meanCores), PLAIN, policy));

      assertThat(found.inferred()).isEmpty();
      assertThat(found.site()).isEqualTo(PLAIN);
      assertThat(found.policy()).isEqualTo(policy);
      assertThat(found.test().later().error()).isZero();
    }
  }

  @Test
  void hostsThatAQuietClusterLeavesIdleAreNoRule() throws Exception {
    List<LoggedJob> log = run(nodeJobs(60, 6), PLAIN, EASY);

    assertThat(calibrate(onHosts(log, job -> IntStream.range(0, 8))).inferred()).isEmpty();
  }

  @Test
  void aLimitOnEachUsersJobsIsRecovered() throws Exception {
    Site site = limited(Limit.ofUser(null, null, Limit.NONE, 3));

    assertRecovers(site, run(jobs(SEED, 30, 35), site, EASY));
  }

  @Test
  void oneUsersLimitOnCoresIsRecovered() throws Exception {
    Site site = limited(Limit.ofUser("u3", null, 12, Limit.NONE));

    assertRecovers(site, run(jobs(SEED, 40, 35), site, EASY));
  }

  @Test
  void aUserWhoExceedsTheCommonLimitIsExempt() throws Exception {
    Site site =
        limited(
            Limit.ofUser(null, null, Limit.NONE, 3),
            Limit.ofUser("u5", null, Limit.NONE, Limit.NONE));

    assertThat(calibrate(run(jobs(SEED, 30, 35), site, EASY)).inferred())
        .extracting(Inference::kind, Inference::user, Inference::jobs)
        .containsExactly(tuple(Kind.USER_LIMIT, null, 3L), tuple(Kind.USER_EXEMPT, "u5", null));
  }

  @Test
  void jobsWithoutAUserHaveNoUsersLimit() throws Exception {
    List<LoggedJob> nameless =
        jobs(SEED, 20, 25).stream()
            .map(own -> job("", "", own.submitS(), own.runS(), own.cores(), own.requestS()))
            .toList();
    Site site = limited(Limit.ofUser(null, null, Limit.NONE, 10));

    assertThat(calibrate(run(nameless, site, EASY)).inferred())
        .noneMatch(rule -> rule.kind() == Kind.USER_LIMIT);
  }

  @Test
  void aQueueOnSomeOfTheSharedHostsHasACapAndNoPool() throws Exception {
    Site site = limited(Limit.ofQueue("a", 24));

    assertRecovers(
        site,
        onHosts(
            run(nodeJobs(30, 32), site, EASY),
            job -> IntStream.range(0, job.owner().queue().equals("a") ? 3 : 8)));
  }

  @Test
  void aLimitInOneQueueIsRecovered() throws Exception {
    Site site = limited(Limit.ofUser(null, "b", Limit.NONE, 2));

    assertRecovers(site, run(jobs(SEED, 30, 35), site, EASY));
  }

  @Test
  void aQueuesCapIsRecovered() throws Exception {
    Site site = limited(Limit.ofQueue("a", 24));

    assertRecovers(site, run(jobs(SEED, 30, 35), site, EASY));
  }

  @Test
  void aTimetableIsRecoveredAndItsIdleHoursAreNoOutages() throws Exception {
    Site site =
        PLAIN.withTimetable(
            new Timetable(
                IntStream.range(0, Timetable.HOURS)
                    .mapToObj(hour -> hour % 24 / 8 == 1 ? 2 * HOUR : Double.POSITIVE_INFINITY)
                    .toList()));

    assertRecovers(site, run(jobs(SEED, 140, 35), site, EASY));
  }

  @Test
  void queuesOnHostsOfTheirOwnArePools() throws Exception {
    Site site = PLAIN.withPools(List.of(Pool.of(Set.of("b"), 40), Pool.of(Set.of("a"), 24)));
    List<LoggedJob> log =
        onHosts(
            run(nodeJobs(30, 32), site, EASY),
            job -> job.owner().queue().equals("a") ? IntStream.range(0, 3) : IntStream.range(3, 8));

    assertRecovers(site, log);
    assertThat(calibrate(log).inferred())
        .extracting(Inference::kind, Inference::queues, Inference::hosts, Inference::cores)
        .containsExactly(
            tuple(Kind.POOL, List.of("b"), 5, 40L), tuple(Kind.POOL, List.of("a"), 3, 24L));

    List<LoggedJob> withWide = new ArrayList<>(log);
    withWide.add(
        SiteLogs.startedAt(job("u1", "a", MONDAY + 40 * DAY, 9, 32, 9), MONDAY + 40 * DAY));
    assertThat(calibrate(withWide).site().pools()).extracting(Pool::cores).containsExactly(64L);
  }

  @Test
  void wholeNodesAreRecovered() throws Exception {
    Site site = PLAIN.withEachPool(pool -> pool.withNodeCores(8));

    assertRecovers(
        site, onHosts(run(jobs(SEED, 30, 22), site, EASY), job -> IntStream.range(0, 8)));
  }

  @Test
  void eligibleTimesAreUsed() throws Exception {
    List<LoggedJob> held =
        jobs(SEED, 10, 40).stream()
            .map(
                job ->
                    SiteLogs.copy(
                        job,
                        job.submitS() + (job.cores() == 8 ? DAY : 0),
                        Double.NaN,
                        List.of(),
                        true))
            .toList();

    assertRecovers(PLAIN.withHolds(true), run(held, PLAIN.withHolds(true), EASY));
  }

  @Test
  void aSchedulersCycleIsRecovered() throws Exception {
    Calibration found = calibrate(run(jobs(SEED, 60, 25), PLAIN.withCycle(120), EASY));

    assertThat(found.inferred()).extracting(Inference::kind).containsExactly(Kind.START_DELAY);
    assertThat(found.site().cycleS()).isCloseTo(120, within(25.0));
  }

  @Test
  void outagesAreFoundInBothPartsAndOnlyTheAnnouncedOneHasADrain() throws Exception {
    double firstS = MONDAY + 5 * DAY;
    double secondS = MONDAY + 20 * DAY;
    List<LoggedJob> jobs = new ArrayList<>(jobs(SEED, 30, 30));
    for (int day = 1; day <= 4; day++) {
      jobs.add(job("u" + day, "a", secondS - day * DAY, HOUR, 1, 5 * DAY));
    }
    Site site =
        PLAIN.withOutages(
            List.of(
                Outage.sudden(firstS, firstS + DAY),
                new Outage(secondS - 7 * DAY, secondS, secondS, secondS + DAY)));

    Calibration found = calibrate(run(jobs, site, EASY));

    assertThat(found.inferred()).extracting(Inference::kind).containsOnly(Kind.OUTAGE);
    List<Outage> outages = found.site().outages();
    assertThat(outages).extracting(Outage::toS).containsExactly(firstS + DAY, secondS + DAY);
    assertThat(outages.get(0).fromS()).isCloseTo(firstS, within(5 * HOUR));
    assertThat(outages.get(0).announcedS()).isEqualTo(outages.get(0).fromS());
    assertThat(outages.get(1).announcedS()).isEqualTo(secondS - 4 * DAY);
    assertThat(outages.get(1).drainedS()).isCloseTo(secondS, within(5 * HOUR));
    assertThat(found.test().later().error()).isCloseTo(0, within(0.1));
  }

  @Test
  void oneUsersHeldJobsOnAnIdleClusterAreNoOutage() throws Exception {
    List<LoggedJob> log = new ArrayList<>(run(jobs(SEED, 10, 30), PLAIN, EASY));
    for (int job = 0; job < 5; job++) {
      log.add(SiteLogs.startedAt(job("u1", "a", MONDAY + 12 * DAY, 9, 1, 9), MONDAY + 13 * DAY));
    }

    assertThat(calibrate(log).inferred()).isEmpty();
  }

  @Test
  void growthIsFoundFromTheHostsOrElseFromTheLoad() throws Exception {
    double grownS = MONDAY + 42 * DAY;
    List<Pool.Level> levels = List.of(new Pool.Level(0, 0.5), new Pool.Level(grownS, 1));
    Site site = PLAIN.withEachPool(pool -> pool.withLevels(levels));
    List<LoggedJob> log = run(nodeJobs(70, 26), site, EASY);

    for (List<LoggedJob> logged :
        List.of(log, onHosts(log, job -> IntStream.range(0, job.startS() < grownS ? 4 : 8)))) {
      Calibration found = calibrate(logged);

      List<Inference> inferred = found.inferred();
      assertThat(inferred).extracting(Inference::kind).containsOnly(Kind.CAPACITY);
      assertThat(inferred.get(0).cores()).isEqualTo(32);
      assertThat(inferred.get(inferred.size() - 1).cores()).isEqualTo(64);
      assertThat(inferred.get(inferred.size() - 1).fromS()).isCloseTo(grownS, within(2 * DAY));
      assertThat(found.test().later().error()).isCloseTo(0, within(0.2));
    }
  }

  @Test
  void coresThatJobsCannotFillAreFoundAndMoreCoresStillHelp() throws Exception {
    List<LoggedJob> log =
        run(jobs(SEED, 40, 48), PLAIN.withEachPool(pool -> pool.withUsableShare(0.93)), EASY);

    Calibration found = calibrate(log);

    assertThat(found.inferred()).extracting(Inference::kind).containsExactly(Kind.USABLE_CORES);
    assertThat(found.inferred().get(0).cores()).isCloseTo(60, within(1L));
    assertThat(found.test().later().withinTolerance()).isTrue();
    assertThat(meanWaitS(run(log, found.site().resized(96), found.policy())))
        .isLessThan(meanWaitS(log) / 3);
  }

  @Test
  void theLaterWaitsChangeNoFittedRule() throws Exception {
    Site site =
        limited(Limit.ofUser(null, null, Limit.NONE, 3))
            .withEachPool(pool -> pool.withUsableShare(0.92))
            .withCycle(60);
    List<LoggedJob> log = run(jobs(SEED, 40, 42), site, EASY);
    Calibration found = calibrate(log);
    double splitS = found.test().splitS();
    Random random = new Random(SEED);

    Calibration other =
        calibrate(
            log.stream()
                .map(
                    job ->
                        job.startS() < splitS
                            ? job
                            : SiteLogs.startedAt(job, job.startS() + random.nextInt(400_000)))
                .toList());

    assertThat(found.inferred()).extracting(Inference::kind).contains(Kind.USER_LIMIT);
    assertThat(other.policy()).isEqualTo(found.policy());
    assertThat(withoutCalendar(other.site())).isEqualTo(withoutCalendar(found.site()));
    assertThat(found.test().later().withinTolerance()).isTrue();
    assertThat(other.test().later().withinTolerance()).isFalse();
  }

  private static Site withoutCalendar(Site site) {
    return site.withOutages(List.of()).withEachPool(pool -> pool.withLevels(List.of()));
  }

  @Test
  void aLogWithoutWaitsOrTooShortSaysWhyItHasNoTest() throws Exception {
    LoggedJob one = SiteLogs.startedAt(job("", "", MONDAY, 0, 100, Double.NaN), MONDAY);

    assertThat(calibrate(List.of()).untested()).isEqualTo(Untested.NO_WAITS);
    assertThat(calibrate(jobs(SEED, 5, 40)))
        .isEqualTo(new Calibration(PLAIN, EASY, List.of(), null, Untested.NO_WAITS));
    assertThat(calibrate(List.of(one)))
        .isEqualTo(new Calibration(Site.plain(100), EASY, List.of(), null, Untested.TOO_FEW_JOBS));
    assertThat(calibrate(Collections.nCopies(99, one)).untested()).isEqualTo(Untested.TOO_FEW_JOBS);
    assertThat(calibrate(Collections.nCopies(500, one)).untested())
        .isEqualTo(Untested.ONE_SUBMIT_TIME);
  }

  @Test
  void aLogThatBeginsWithAJobArrayIsSplitAfterIt() throws Exception {
    List<LoggedJob> log = new ArrayList<>(Collections.nCopies(200, ran(0, "a", 0, 0, 0, 1)));
    log.addAll(Collections.nCopies(60, ran(0, "a", 0, 5, 5, 6)));

    HoldOut test = calibrate(log).test();

    assertThat(List.of(test.earlier().jobs(), test.later().jobs())).containsExactly(200, 60);
  }

  /** It fills a host of 8 cores. The times are in hours. */
  private static LoggedJob ran(int user, String queue, int host, int submit, int start, int end) {
    LoggedJob job = job("u" + user, queue, MONDAY + submit * HOUR, (end - start) * HOUR, 8, DAY);
    return SiteLogs.copy(
        job, job.submitS(), MONDAY + start * HOUR, List.of(new Run.Host(queue + host, 8)), true);
  }

  /** Three users' jobs, which start together after ten hours. */
  private static List<LoggedJob> backlog(int submit) {
    return IntStream.range(0, 3)
        .mapToObj(user -> ran(user, "a", user, submit, submit + 10, submit + 11))
        .toList();
  }

  /** Six hosts are busy for a day. */
  private static List<LoggedJob> busyDay(int from) {
    return IntStream.range(6 * from, 6 * (from + 24))
        .mapToObj(job -> ran(0, "a", job % 6, job / 6, job / 6, job / 6 + 1))
        .toList();
  }

  private static List<Inference> inferredFrom(List<List<LoggedJob>> parts)
      throws InterruptedException {
    return calibrate(parts.stream().flatMap(List::stream).toList()).inferred();
  }

  @Test
  void theThinEndsOfALogThatWasCutHoldNoOutage() throws Exception {
    List<LoggedJob> early = List.of(ran(0, "a", 0, -50, -50, -49));

    assertThat(inferredFrom(List.of(busyDay(0), backlog(30), busyDay(50))))
        .extracting(Inference::kind, Inference::seconds)
        .containsExactly(tuple(Kind.OUTAGE, null));
    assertThat(inferredFrom(List.of(busyDay(0), backlog(30)))).isEmpty();
    assertThat(inferredFrom(List.of(early, backlog(-40), busyDay(0)))).isEmpty();
  }

  @Test
  void aPoolKeepsItsHostsAndItsPeakWhereAnotherSharesHosts() throws Exception {
    List<LoggedJob> log = new ArrayList<>();
    for (int hour = 0; hour < 60; hour++) {
      for (int job = 0; job < 6; job++) {
        log.add(ran(0, "a", hour % 2 == 0 ? job : job / 2, hour, hour, hour + 1));
      }
      log.add(ran(0, "b", hour % 2, hour, hour, hour + 2));
    }

    assertThat(calibrate(log).site().pools())
        .extracting(Pool::cores, Pool::hostCores)
        .containsExactly(tuple(48L, 8L), tuple(16L, 8L));
    assertThat(Calibration.of(log, new Capacity(60, 60, Capacity.Basis.GIVEN, 0)).site().pools())
        .extracting(Pool::cores)
        .containsExactly(44L, 16L);
    assertThat(Calibration.of(log, new Capacity(60, 60, Capacity.Basis.PEAK, 0)).site().pools())
        .extracting(Pool::cores)
        .containsExactly(48L, 16L);
  }

  @Test
  void anOddLogGivesASiteOnWhichEveryJobRuns() throws Exception {
    for (int seed = 0; seed < 40; seed++) {
      Random random = new Random(SEED * 100 + seed);
      double spanS = Math.pow(10, 2 + random.nextInt(7));
      int names = 1 + random.nextInt(4);
      List<LoggedJob> log = new ArrayList<>();
      for (int count = 150 + random.nextInt(100); count > 0; count--) {
        double submitS = MONDAY + spanS * (random.nextInt(50) == 0 ? -30 : random.nextDouble());
        double eligibleS = submitS + (random.nextInt(9) == 0 ? spanS / 9 : 0);
        int queue = random.nextInt(names);
        log.add(
            new LoggedJob(
                "j" + random.nextInt(200),
                random.nextInt(2),
                new Run.Owner("u".repeat(random.nextInt(names)), "", "q".repeat(queue)),
                submitS,
                eligibleS,
                random.nextInt(20) == 0 ? Double.NaN : submitS + random.nextInt(3) * spanS / 20,
                random.nextInt(3) * spanS / 50,
                1 + random.nextInt(1 + 2 * seed),
                random.nextBoolean() ? Double.NaN : spanS / 40,
                random.nextInt(5) < seed % 3
                    ? List.of()
                    : List.of(new Run.Host("n" + queue + random.nextInt(2), random.nextInt(9))),
                random.nextInt(10) > 0));
      }

      Calibration found = calibrate(log);

      assertThat(found).isEqualTo(calibrate(log));
      assertThat(found.site().cores()).isGreaterThanOrEqualTo(64);
      assertThat(run(log, found.site(), found.policy())).allMatch(job -> job.waitS() >= 0);
    }
  }
}
