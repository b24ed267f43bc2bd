package myrmex.queue.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.queue.forecast.LoadProjector.Figure;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LoadProjectorTest {
  private static final double OPEN = Double.POSITIVE_INFINITY;
  private static final double NONE = Double.NaN;
  private static final long STEP = 300;
  private static final long HOUR = 3600;
  private static final long NOW = 1000 * HOUR;
  private static final List<Long> LEADS = List.of(0L, HOUR, 2 * HOUR, 4 * HOUR, 8 * HOUR);

  private final List<JobTimes> jobs = new ArrayList<>();

  /** By lead, for the slot that ends now. */
  private double[] projected(Figure figure) {
    return Arrays.stream(
            LoadProjector.project(jobs, new long[] {NOW - STEP}, STEP, LEADS, List.of(figure)))
        .mapToDouble(row -> row[0])
        .toArray();
  }

  private void history(String user, long cores, double limitS, double waitS, double runS) {
    for (int day = 0; day < 30; day++) {
      double start = day * 24.0 * HOUR + waitS;
      jobs.add(new JobTimes(user, cores, limitS, start - waitS, start, start + runS));
    }
  }

  private void running(String user, long cores, double limitS, double ageS) {
    jobs.add(new JobTimes(user, cores, limitS, NONE, NOW - ageS, OPEN));
  }

  @Test
  void holdsCoresUntilTheLimitsThatAreEnforced() {
    running("a", 1, 2 * HOUR, 0.5 * HOUR);
    running("a", 2, 6 * HOUR, HOUR);
    running("without a limit", 4, NONE, HOUR);
    running("far past its limit", 8, HOUR, 3 * HOUR);
    running("about to be stopped", 16, HOUR, HOUR + 30);

    assertThat(projected(Figure.HELD_TO_LIMITS)).containsExactly(31, 15, 14, 14, 12);
  }

  @ParameterizedTest
  @ValueSource(doubles = {24 * HOUR, NONE})
  void expectsRunsAsLongAsTheirUsersEarlierOnes(double limitS) {
    history("brief", 10, limitS, 0, 1.5 * HOUR);
    history("long", 100, limitS, 0, 6 * HOUR);
    running("brief", 10, limitS, 1);
    running("long", 100, limitS, 1);

    assertThat(projected(Figure.HELD))
        .containsExactly(new double[] {110, 110, 100, 100, 0}, within(1.5));
  }

  @Test
  void expectsARunThatOutlivedTheEarlyFailuresToReachItsLimit() {
    history("a", 100, 5 * HOUR, 0, 60);
    history("a", 100, 5 * HOUR, 0, 5 * HOUR);
    running("a", 100, 5 * HOUR, 600);

    assertThat(projected(Figure.HELD))
        .containsExactly(new double[] {100, 100, 100, 100, 0}, within(1.0));
  }

  @Test
  void startsTheQueueAsCoresComeFree() {
    history("a", 100, 3 * HOUR, 3 * HOUR, 3 * HOUR);
    running("a", 100, 3 * HOUR, 1);
    jobs.add(new JobTimes("a", 100, 3 * HOUR, NOW - 1, OPEN, OPEN));

    double[] untilTheRunEnds = {100, 100, 100, 0, 0};
    assertThat(projected(Figure.STILL_WAITING)).containsExactly(untilTheRunEnds, within(1.0));
    assertThat(projected(Figure.UNSERVED)).containsExactly(untilTheRunEnds, within(1.0));
    assertThat(projected(Figure.HELD_WITH_QUEUE))
        .containsExactly(new double[] {100, 100, 100, 100, 0}, within(1.0));
  }

  @Test
  void samplesThousandsOfRunningJobs() {
    IntStream.range(0, 4000).forEach(job -> running("u" + job, 1, 4 * HOUR, 3.6 * (job + 1)));

    double[] held = projected(Figure.HELD_TO_LIMITS);

    assertThat(held[0]).isEqualTo(4000);
    assertThat(held).containsExactly(new double[] {4000, 3041, 2041, 41, 0}, within(16.0));
  }

  /** Times are whole minutes, so that many are equal. */
  private static double minutes(Random random, int most) {
    return 60.0 * random.nextInt(most);
  }

  private static JobTimes randomJob(Random random, double earliestS) {
    double queued = earliestS + minutes(random, 600);
    double start = queued + minutes(random, 2) * random.nextInt(100);
    double end = random.nextInt(20) == 0 ? OPEN : start + minutes(random, 200);
    return new JobTimes(
        "u" + random.nextInt(3),
        1 + random.nextInt(4),
        random.nextBoolean() ? NONE : HOUR * (1 + random.nextInt(2)),
        queued,
        random.nextInt(10) == 0 ? OPEN : start,
        end);
  }

  @ParameterizedTest
  @ValueSource(ints = {50, 400, 3000})
  void knowsNothingOfTheFuture(int count) {
    Random random = new Random(count);
    double cut = 6 * HOUR;
    List<JobTimes> other = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      JobTimes job = randomJob(random, 0);
      jobs.add(job);
      double start = job.startS() < cut || job.endS() < cut ? job.startS() : cut + i % 7 * 600;
      double end = job.endS() < cut ? job.endS() : Math.max(cut, start) + minutes(random, 500);
      other.add(
          job.queuedS() < cut
              ? new JobTimes(job.user(), job.cores(), job.limitS(), job.queuedS(), start, end)
              : randomJob(random, cut));
    }
    Collections.shuffle(other, random);
    long[] slots = LongStream.range(0, 100).map(slot -> slot * STEP).toArray();
    List<Figure> figures = List.of(Figure.values());

    double[][] real = LoadProjector.project(jobs, slots, STEP, LEADS, figures);
    double[][] changed = LoadProjector.project(other, slots, STEP, LEADS, figures);

    int known = (int) (cut / STEP);
    for (int row = 0; row < real.length; row++) {
      assertThat(Arrays.copyOf(changed[row], known)).isEqualTo(Arrays.copyOf(real[row], known));
      assertThat(Arrays.stream(real[row])).allMatch(cores -> cores >= 0 && cores <= 4 * count + 1);
    }
    assertThat(changed[0]).isNotEqualTo(real[0]);
  }
}
