package myrmex.learning.demand;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import myrmex.core.Curve;
import org.junit.jupiter.api.Test;

class ExpectedLoadsTest {
  @Test
  void anIntervalGivesADeviationAndASeriesWithoutAForecastItsPeak() {
    ForecastPoints points = new ForecastPoints(0.9);
    points.add("rising", 40, 5, 5 + 2 * 1.644854, 6);
    ExpectedLoads expected =
        new ExpectedLoads(List.of("cpu"), Map.of("cpu", points), new long[] {40});
    List<Curve> pasts =
        List.of(Curve.of("rising", 10, 1, 2, 3, 4), Curve.of("unseen", 10, 1, 7, 1, 1));

    assertThat(expected.loads(pasts).values()).containsExactly(new double[] {5}, new double[] {7});
    assertThat(expected.rows(List.of("rising"), ForecastPoints.Point::deviation).get(0))
        .containsExactly(new double[] {2}, within(1e-5));
    assertThat(expected.seriesAtPastPeak(pasts)).isOne();
  }
}
