package myrmex.benchmarks.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import myrmex.core.Curve;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannedLoadTest {
  @ParameterizedTest
  @CsvSource({"0, 0", "25, 50", "100, 150", "160, 400"})
  void workGetsWhatEachStepsLoadLeaves(double work, double seconds) {
    assertThat(PlannedLoad.finish(work, Curve.of("load", 100, 10, 50, 0, 200), 1))
        .isCloseTo(seconds, within(1e-9));
  }
}
