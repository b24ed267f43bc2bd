package myrmex.gpu.driver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrialTimesTest {
  /** A lone ant is three times slower than on a core, and one of a hundred four times. */
  private static final TrialTimes WIDE = new TrialTimes(1, 3, 4, 100);

  @ParameterizedTest(name = "{0} threads, {1} ants")
  @CsvSource({"4, 0, 0.16", "50, 0, 2", "4, 1, 3", "4, 100, 0.16", "1, 1, 3", "4, 201, 0.215686"})
  void aGpuWinsOnlyWithEnoughAnts(int threads, int ants, double slowdown) {
    assertThat(WIDE.slowdown(threads, ants)).isCloseTo(slowdown, within(1e-6));
  }
}
