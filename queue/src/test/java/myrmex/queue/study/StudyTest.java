package myrmex.queue.study;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.core.task.ThreadRunner;
import myrmex.queue.Run;
import myrmex.queue.load.Capacity;
import myrmex.queue.policy.BuiltInPolicy;
import myrmex.queue.policy.ColonySettings;
import myrmex.queue.replay.LoggedJob;
import myrmex.queue.replay.Replay;
import myrmex.queue.replay.Site;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StudyTest {
  private static final double WEEK_S = 604_800;
  private static final PolicyChoice EASY =
      new PolicyChoice.BuiltIn(BuiltInPolicy.EASY, ColonySettings.DEFAULT);

  private static LoggedJob job(
      double submitS, double heldS, double waitS, double runS, long cores) {
    return new LoggedJob(
        "j",
        0,
        new Run.Owner("u" + cores, "", "q"),
        submitS,
        submitS + heldS,
        submitS + waitS,
        runS,
        cores,
        runS,
        List.of(),
        true);
  }

  private static Workload on(long cores, List<LoggedJob> jobs) {
    return new Workload(
        jobs, new Capacity(cores, cores, Capacity.Basis.STATED, 0), Double.NEGATIVE_INFINITY);
  }

  private static Study study(Workload workload, boolean plain, Target target, String... sizes)
      throws Exception {
    return Study.of(
        new Question(
            Stream.of(sizes).map(ClusterSize::parse).toList(),
            List.of(EASY),
            false,
            plain,
            1,
            target,
            ColonySettings.DEFAULT),
        workload,
        new ThreadRunner(2, () -> {}),
        line -> {});
  }

  /** Each week four jobs of one core come at once. They grow longer from week to week. */
  private static List<LoggedJob> bursts(int weeks) {
    return IntStream.range(0, 4 * weeks)
        .mapToObj(job -> job(WEEK_S * (job >> 2), 0, 0, 100 << (job >> 2), 1))
        .toList();
  }

  @Test
  void givesTheFiguresOfAllJobsAndOfEachGroup() throws Exception {
    Study study =
        study(
            on(4, List.of(job(0, 0, 0, 100, 4), job(10, 0, 140, 5, 1), job(20, 0, 80, 100, 2))),
            true,
            null,
            "own");

    QueueFigures all = study.baseline().figures();
    assertThat(List.of(all.meanWaitS(), all.medianWaitS(), all.p95WaitS()))
        .containsExactly(170 / 3.0, 80.0, 90.0);
    assertThat(all.meanBoundedSlowdown()).isCloseTo((1 + 9.5 + 1.8) / 3, within(1e-12));
    assertThat(all.utilisation()).isCloseTo(605 / 800.0, within(1e-12));
    assertThat(study.logged().all().maxWaitS()).isEqualTo(140);
    assertThat(study.scorer().groups())
        .map(Group::name)
        .containsExactly("1 core", "2 to 4 cores", "q", "u4", "u2", "u1");
    assertThat(study.baseline().score().groups().get(1).meanWaitS()).isEqualTo(40);
  }

  @Test
  void aChangeIsPairedSoItIsClearWhereTheMeansOverlap() throws Exception {
    Study study = study(on(1, bursts(6)), true, null, "2");

    Outcome larger = study.outcomes().get(0);
    Change change = study.waitChange(larger, study.baseline());
    assertThat(larger.figures().intervals().meanWaitS().high())
        .isGreaterThan(study.baseline().figures().intervals().meanWaitS().low());
    assertThat(List.of(change.share(), change.interval().low(), change.interval().high()))
        .allSatisfy(share -> assertThat(share).isCloseTo(-2 / 3.0, within(1e-9)));
  }

  @Test
  void aChangeOfAPercentIsNoGainHoweverSure() {
    assertThat(new Change(-0.01, new Interval(-0.015, -0.005)).isClearFall()).isFalse();
    assertThat(new Change(-0.03, new Interval(-0.05, -0.005)).isClearFall()).isTrue();
  }

  @Test
  void threeWeeksGiveNoInterval() throws Exception {
    Study study = study(on(1, bursts(3)), true, null, "2");

    assertThat(study.baseline().figures().intervals().meanWaitS()).isNull();
    assertThat(study.waitChange(study.outcomes().get(0), study.baseline()).isClearFall()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {6, 30})
  void intervalsHoldTheTrueMeanAndMedianAboutAsOftenAsTheySay(int weeks) {
    Random random = new Random(weeks);
    int[] held = new int[2];
    for (int log = 0; log < 100; log++) {
      List<LoggedJob> jobs = new ArrayList<>();
      for (int week = 0; week < weeks; week++) {
        double level = 1000 + 100 * random.nextGaussian();
        for (int job = 0; job < 5; job++) {
          jobs.add(job(week * WEEK_S, 0, level + 100 * random.nextGaussian(), 10, 1));
        }
      }
      QueueFigures.Intervals found = new Scorer(on(1, jobs), log).logged(1).all().intervals();
      held[0] += found.meanWaitS().low() < 1000 && 1000 < found.meanWaitS().high() ? 1 : 0;
      held[1] += found.medianWaitS().low() < 1000 && 1000 < found.medianWaitS().high() ? 1 : 0;
    }

    assertThat(IntStream.of(held).boxed()).allSatisfy(count -> assertThat(count).isBetween(87, 99));
  }

  @ParameterizedTest
  @ValueSource(longs = {5, 20, 400})
  void theFewestCoresHoldTheTargetAndOneFewerDoesNot(long own) throws Exception {
    Random random = new Random(own);
    List<LoggedJob> jobs =
        IntStream.range(0, 40)
            .mapToObj(job -> job(10 * job, 0, 0, 20 + random.nextInt(100), 1 + random.nextInt(8)))
            .toList();

    FewestCores found =
        study(on(own, jobs), true, new Target(30, 0.9), "own").fewestCores().get("easy");

    assertThat(lateJobs(jobs, found.cores())).isLessThanOrEqualTo(4);
    assertThat(lateJobs(jobs, found.cores() - 1)).isGreaterThan(4);
    assertThat(found.waitOneFewerS()).isGreaterThan(30);
  }

  private static long lateJobs(List<LoggedJob> jobs, long cores) throws InterruptedException {
    double[] waits = EASY.waitsIn(new Replay(jobs, Site.plain(cores), 1));
    return IntStream.range(0, waits.length).filter(job -> waits[job] > 30).count();
  }

  @Test
  void theFewestCoresStillTakeTheLargestJob() throws Exception {
    Workload quiet = on(64, List.of(job(0, 0, 0, 10, 1), job(100, 0, 0, 10, 37)));

    assertThat(study(quiet, true, new Target(60, 0.5), "own").fewestCores().get("easy"))
        .isEqualTo(new FewestCores(37L, 0, Double.NaN));
  }

  @Test
  void noSizeUndoesAHold() throws Exception {
    Workload held = on(4, List.of(job(0, 500, 500, 10, 1), job(1, 500, 500, 10, 1)));

    assertThat(study(held, false, new Target(60, 0.95), "own").fewestCores().get("easy"))
        .isEqualTo(new FewestCores(null, 500, Double.NaN));
  }

  @Test
  void namesTheRuleForWhichJobsWaitOnUnlimitedCores() throws Exception {
    List<LoggedJob> held = List.of(job(0, 450, 450, 100, 1), job(0, 450, 550, 100, 1));
    List<LoggedJob> crowded = List.of(job(0, 10, 10, 100, 1), job(0, 10, 110, 100, 1));

    assertThat(study(on(1, held), false, null, "own").floor())
        .isEqualTo(new WaitFloor(0.9, List.of(new WaitFloor.Cause(WaitFloor.Rule.HOLDS, 0.9))));
    assertThat(study(on(1, crowded), false, null, "own").floor()).isNull();
  }

  /** The first job waited for jobs that the slice lacks, and the last runs on after its end. */
  @ParameterizedTest
  @CsvSource({"1, 0.3", "2, 0.6", "10, 1"})
  void aSliceIsAsBusyInTheReplayAsInTheLogTimesTheLoad(double load, double busy) {
    List<LoggedJob> jobs =
        List.of(job(0, 0, 10_000, 200, 2), job(10_000, 0, 0, 200, 1), job(11_000, 0, 0, 900, 1));
    Scorer scorer = new Scorer(new Workload(jobs, on(2, jobs).capacity(), 10_000), 1);
    double[] submits = new Replay(jobs, Site.plain(2), load).submits();

    assertThat(scorer.logged(2).all().utilisation()).isEqualTo(0.3);
    assertThat(scorer.replayed(submits, new double[3], load, 2).all().utilisation())
        .isEqualTo(busy);
  }

  /** In the replay, every second job waits 100 s. */
  @ParameterizedTest
  @CsvSource({"60, 50, true", "60, 71, true", "60, 72, false", "60, 38, false", "10, 50, false"})
  void isTrustedWithinThirtyPercentOfEnoughLoggedWaits(int count, int loggedS, boolean trusted)
      throws Exception {
    List<LoggedJob> jobs =
        IntStream.range(0, count)
            .mapToObj(job -> job(1000 * (job >> 1), 0, loggedS, 100, 1))
            .toList();

    assertThat(study(on(1, jobs), true, null, "2").trust().trusted()).isEqualTo(trusted);
  }

  @ParameterizedTest
  @CsvSource({
    "own, 200",
    "64, 64",
    "+8, 208",
    "-8, 192",
    "+10%, 220",
    "' -12.5 %', 175",
    "150%, 300"
  })
  void readsASize(String typed, long cores) {
    assertThat(ClusterSize.parse(typed).coresBeside(200)).isEqualTo(cores);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0", "024", "1e3", "-100%", "-200", "2000000000", "4k", "", "10%", "99.5%"})
  void refusesASize(String typed) {
    assertThatThrownBy(() -> ClusterSize.parse(typed).coresBeside(200))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(typed);
  }

  @Test
  void aQuickStudyOfALongLogLeavesOutTheSlowPoliciesButTheSitesOwn() {
    Question quick =
        new Question(
            List.of(ClusterSize.OWN), List.of(), true, false, 1, null, ColonySettings.DEFAULT);

    assertThat(quick.policiesFor(50_000, BuiltInPolicy.EASY)).hasSameSizeAs(BuiltInPolicy.values());
    assertThat(quick.policiesFor(200_001, BuiltInPolicy.EASY))
        .map(PolicyChoice::name)
        .containsExactly("fcfs", "easy", "easy++", "fair-share");
    assertThat(quick.policiesFor(200_001, BuiltInPolicy.CONSERVATIVE))
        .map(PolicyChoice::name)
        .contains("conservative");
  }
}
