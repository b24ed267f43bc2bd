package myrmex.queue.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.core.Curve;
import myrmex.queue.forecast.CapacityOutlook.Verdict;
import myrmex.queue.forecast.NearTerm.Step;
import myrmex.queue.load.Period;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CapacityOutlookTest {
  private static final long DAY = 86_400;

  /** Of a cluster of 1,000 cores. Week 0 has its middle at time 0. */
  private static CapacityOutlook outlook(int weeks, double waiting, IntToDoubleFunction running) {
    return CapacityOutlook.of(
        IntStream.range(0, weeks)
            .mapToObj(week -> new Week(week * Week.SECONDS, running.applyAsDouble(week), waiting))
            .toList(),
        1000);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 500, 0, 0, TOO_SHORT",
    "12, 950, 0, 0, TOO_SHORT",
    "13, 800, 0, NaN, FULL",
    "13, 650, 0, 1000, FULL",
    "13, 650, 0, 900, NO_GROWTH",
    "13, 300, 0, 5000, NO_GROWTH",
    "40, 700, -5, 0, NO_GROWTH",
    "40, 300, 8, 0, GROWS",
    "40, 300, 9, NaN, RUNS_OUT"
  })
  void givesAVerdict(int weeks, double first, double perWeek, double waiting, Verdict verdict) {
    assertThat(outlook(weeks, waiting, week -> first + perWeek * week).verdict())
        .isEqualTo(verdict);
  }

  @Test
  void cannotTellFromOneRiseAndFall() {
    assertThat(outlook(13, 0, week -> 600 - 50 * Math.abs(week - 6)).verdict())
        .isEqualTo(Verdict.UNCLEAR);
  }

  @Test
  void staysFullThroughAHoliday() {
    CapacityOutlook outlook = outlook(30, 0, week -> week < 27 ? 900 : 200);

    assertThat(outlook.verdict()).isEqualTo(Verdict.FULL);
    assertThat(outlook.fullWeeks()).isEqualTo(10);
  }

  @Test
  void datesTheCrossingInSpiteOfAnOutage() {
    CapacityOutlook outlook = outlook(40, 0, week -> week == 33 ? 400 : 300 + 10 * week);

    assertThat(outlook.likelyS()).isCloseTo(50 * Week.SECONDS, within(DAY));
    assertThat(outlook.earliestS()).isLessThan(outlook.likelyS());
    assertThat(outlook.latestS()).isGreaterThan(outlook.likelyS());
    assertThat(outlook.reachS()).isEqualTo(59 * Week.SECONDS + Week.SECONDS / 2);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.7})
  void seldomTakesBusySpellsForGrowth(double correlation) {
    Random random = new Random(1);
    double[] noise = new double[1];
    IntToDoubleFunction level =
        week -> 400 + (noise[0] = correlation * noise[0] + 30 * random.nextGaussian());

    long growing =
        IntStream.range(0, 300)
            .filter(
                log ->
                    Set.of(Verdict.GROWS, Verdict.RUNS_OUT)
                        .contains(outlook(26, 0, level).verdict()))
            .count();

    assertThat(growing / 300.0).isBetween(0.01, 0.1);
  }

  @Test
  void countsWholeWeeksBackFromTheEnd() {
    long[] days = LongStream.range(0, 30).filter(day -> day != 10 && day != 11).toArray();
    double[] cores = LongStream.of(days).asDoubleStream().toArray();
    long[] times = LongStream.of(days).map(day -> day * DAY).toArray();
    Curve load = new Curve("", "cluster", Map.of(), DAY, times, new double[][] {cores, cores});

    assertThat(Week.in(load, new Period(0, 30.0 * DAY, false)))
        .map(Week::runningCores)
        .containsExactly(5.0, 19.0, 26.0);
    assertThat(Week.in(load, new Period(0, 30.0 * DAY, true)))
        .map(Week::runningCores)
        .containsExactly(5.0, 19.0);
  }

  @Test
  void findsTheFirstFullSteps() {
    List<Step> running =
        List.of(new Step(1, 50, 60), new Step(2, 70, 95), new Step(3, 90, 99), new Step(4, 60, 80));

    assertThat(NearTerm.of(running, List.of(), 100)).isEqualTo(new NearTerm(1, 4, 3L, 2L, 0.25));
    assertThat(NearTerm.of(running, List.of(new Step(1, 45, 90), new Step(2, 45, 90)), 100))
        .isEqualTo(new NearTerm(1, 4, 2L, 1L, 0.5));
    assertThat(NearTerm.of(running, List.of(), 200)).isEqualTo(new NearTerm(1, 4, null, null, 0));
    assertThat(NearTerm.of(List.of(), running, 100)).isNull();
  }
}
