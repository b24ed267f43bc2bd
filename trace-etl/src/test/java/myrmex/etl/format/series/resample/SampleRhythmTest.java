package myrmex.etl.format.series.resample;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleRhythmTest {
  @ParameterizedTest
  @CsvSource({
    "0 300 600 3000 3300, 300, 0",
    "30 90 150 630, 60, 30",
    "0 299 601 899 1202 1503 1799, 300, 0",
    "0 59 118 177, 59, 0",
    "0 297 603, 300, 0"
  })
  void theStepIsTheUsualInterval(String times, long step, long phase) {
    long[] series = Arrays.stream(times.split(" ")).mapToLong(Long::parseLong).toArray();
    assertThat(SampleRhythm.of(series, series.length))
        .extracting(SampleRhythm::step, SampleRhythm::phase)
        .containsExactly(step, phase);
  }
}
