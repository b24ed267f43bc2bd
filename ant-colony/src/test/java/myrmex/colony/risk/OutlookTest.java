package myrmex.colony.risk;

import static myrmex.colony.risk.SyntheticLoads.DAY;
import static myrmex.colony.risk.SyntheticLoads.HOSTS;
import static myrmex.colony.risk.SyntheticLoads.hosts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import org.apache.commons.math3.distribution.TDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlookTest {
  private static final int SERIES = 60;
  private static final int WINDOW = 6;

  /** Busy in the second quarter of each day. */
  private static final SyntheticLoads DAILY =
      SyntheticLoads.of(
          SERIES,
          4,
          (one, step, random) -> (step % DAY / 12 == 1 ? 20 : 10) + random.nextGaussian());

  @ParameterizedTest
  @ValueSource(doubles = {2, 3, 4, 6})
  void theTailIsNearStudentsWithSixDegreesOfFreedom(double z) {
    assertThat(Scenarios.tail(2 * z, 4))
        .isCloseTo(
            new TDistribution(6).cumulativeProbability(-z * Math.sqrt(1.5)), withinPercentage(20));
  }

  @Test
  void growthIsForecastAndADailyCycleIsNot() throws Exception {
    SyntheticLoads growing =
        SyntheticLoads.of(
            SERIES, 4, (one, step, random) -> 8 + 0.5 * step / DAY + random.nextGaussian());
    Outlook outlook = growing.outlook(HOSTS, 0.001);

    assertThat(outlook.calibration().levels()).containsExactly(LevelForecast.TREND);
    assertThat(growing.overload(growing.plan(outlook, HOSTS, Rules.NONE, null), HOSTS))
        .isLessThan(0.003);
    assertThat(DAILY.outlook(HOSTS, 0.001).calibration().levels())
        .containsExactly(LevelForecast.NONE);
  }

  @Test
  void aSeriesThatHasGoneQuietKeepsItsPastLevel() {
    History past = SyntheticLoads.of(1, 4, (one, step, random) -> step < DAY ? 50 : 1).past();

    for (LevelForecast level : LevelForecast.values()) {
      assertThat(LevelForecast.apply(List.of(level), past, past.seconds()).peak(0, 0))
          .isEqualTo(50);
    }
  }

  @Test
  void rareSpikesRaiseTheCorrection() {
    SyntheticLoads spiky =
        SyntheticLoads.of(200, 10, (one, step, random) -> random.nextDouble() < 0.02 ? 40 : 5);

    assertThat(spiky.outlook(HOSTS, 0.001).correction())
        .isGreaterThan(1.5 * DAILY.outlook(HOSTS, 0.001).correction());
  }

  @Test
  void aSeriesCannotUseMoreThanItsSizeUnlessOneHasDoneSo() {
    SyntheticLoads saturated =
        SyntheticLoads.of(4, 2, (one, step, random) -> random.nextInt(4) == 0 ? 5 : 25);
    Estate small = Estate.identical(new double[] {90});

    assertThat(saturated.outlook(HOSTS, 0.001).expectedOverload(new int[4], HOSTS))
        .isGreaterThan(0.01);
    assertThat(saturated.sized(25).outlook(HOSTS, 0.001).expectedOverload(new int[4], HOSTS))
        .isZero();
    assertThat(saturated.sized(20).outlook(small, 0.001).expectedOverload(new int[4], small))
        .isGreaterThan(0.1);
  }

  private static Forecast forecast(int firstStep, double level) {
    return new Forecast(
        LongStream.range(firstStep, firstStep + WINDOW)
            .map(step -> step * SyntheticLoads.STEP_SECONDS)
            .toArray(),
        constant(level),
        constant(1));
  }

  private static List<double[]> constant(double value) {
    double[] row = new double[WINDOW];
    Arrays.fill(row, value);
    return IntStream.range(0, SERIES).mapToObj(one -> row).toList();
  }

  private static Outlook with(double level, int... testedSteps) {
    return DAILY
        .outlook(HOSTS, 0.05)
        .with(
            forecast(4 * DAY, level),
            Arrays.stream(testedSteps).mapToObj(step -> forecast(step, level)).toList());
  }

  private static int hostsFor(Outlook outlook) throws Exception {
    return hosts(DAILY.plan(outlook, HOSTS, Rules.NONE, null));
  }

  @Test
  void aForecastLeadsOnlyWhereItWasRight() throws Exception {
    Outlook right = with(10, 2 * DAY, 3 * DAY);
    Outlook wrong = with(10, 2 * DAY + 12, 3 * DAY + 12);

    assertThat(right.forecastCheck().orElseThrow().showsGain()).isTrue();
    assertThat(wrong.forecastCheck().orElseThrow().showsGain()).isFalse();
    assertThat(hostsFor(right)).isLessThan(hostsFor(wrong));
  }

  @Test
  void anUncheckedForecastStillGuardsAgainstARise() throws Exception {
    Outlook rising = with(30);

    assertThat(rising.forecastCheck()).isEmpty();
    assertThat(hostsFor(rising)).isGreaterThanOrEqualTo(18);
    assertThat(hostsFor(with(1))).isGreaterThanOrEqualTo(12);
  }
}
