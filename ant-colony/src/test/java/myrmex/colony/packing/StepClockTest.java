package myrmex.colony.packing;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import myrmex.colony.search.Round;
import org.junit.jupiter.api.Test;

class StepClockTest {
  @Test
  void afterAGpuFailsItsSpeedIsForgotten() {
    Round hour = new Round(1, 0, 1, Duration.ofHours(1).toNanos(), 0, 0);
    StepClock clock = new StepClock(hour, System.nanoTime(), 0);
    long first = clock.allowed();
    clock.took(1_000_000, true);
    assertThat(clock.allowed()).isGreaterThan(first);
    assertThat(clock.leftInAll()).isLessThan(Long.MAX_VALUE);

    clock.restart();

    assertThat(clock.allowed()).isEqualTo(first);
    assertThat(clock.leftInAll()).isEqualTo(Long.MAX_VALUE);
  }
}
