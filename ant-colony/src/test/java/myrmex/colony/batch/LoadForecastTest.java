package myrmex.colony.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoadForecastTest {
  @ParameterizedTest
  @CsvSource({"0, 0.1", "100, 0.1", "150, 0.2", "200, 0.25", "800, 0.3625"})
  void theLoadIsTheMeanOverTheWindowAndTheLastForecastHolds(double seconds, double load) {
    LoadForecast loads =
        new LoadForecast(
            new LoadForecast.Source("", "lstm", "cpu", 100), Map.of(0, new double[] {0.1, 0.4}), 0);
    assertThat(loads.meanLoad(0, seconds)).isCloseTo(load, within(1e-12));
  }
}
