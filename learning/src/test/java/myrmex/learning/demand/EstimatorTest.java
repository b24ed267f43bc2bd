package myrmex.learning.demand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import myrmex.core.Curve;
import org.junit.jupiter.api.Test;

class EstimatorTest {
  private static final Curve RISING = Curve.of("rising", 10, 1, 2, 3, 4);

  /** One standard deviation above the mean. */
  private static final double ONE_SIGMA = 0.158655;

  @Test
  void persistenceAddsThePastChangeOverAsManySteps() {
    assertThat(Baselines.persistence(RISING, new long[] {40, 50}, ONE_SIGMA))
        .containsExactly(new double[] {5, 6}, within(1e-4));
  }

  @Test
  void aForecastGetsItsUpperEndAtTheIntervalsOwnRiskAndOtherSeriesTheirPeak() {
    ForecastEstimator forecast = new ForecastEstimator(0.9);
    forecast.add("rising", 40, 5, 8, 6);
    KnownLoads known =
        new KnownLoads(List.of("cpu"), List.of(RISING, Curve.of("unseen", 10, 1, 7, 1, 1)));
    ExpectedLoads expected = ExpectedLoads.of(known, Map.of("cpu", forecast));

    Loads loads = expected.at(0.05);

    assertThat(loads.values().get(0)).containsExactly(new double[] {8}, within(1e-9));
    assertThat(loads.values().get(1)).containsExactly(7);
    assertThat(expected.seriesAtPastPeak()).isOne();
    assertThat(expected.at(Estimator.NO_HEADROOM).values().get(0)).containsExactly(5);
    assertThat(loads.seriesOver(new double[] {7})).isOne();
    assertThat(loads.cappedAt(new double[] {7}).values().get(0)).containsExactly(7);
  }
}
