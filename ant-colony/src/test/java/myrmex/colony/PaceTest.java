package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import myrmex.gpu.Device;
import org.junit.jupiter.api.Test;

class PaceTest {
  @Test
  void theFirstGenerationAgainstTheClockIsShortWhateverTheSize() {
    Round hour =
        new Round(1, 0, 1, 1, Device.CPU, Duration.ofHours(1).toNanos(), 0, 0, Round.Scores.NONE);
    assertThat(new Pace(hour, Method.ANNEALING, 2).next(0, 1_000_000)).isEqualTo(50_000);
  }

  @Test
  void afterAGpuFailsTheTwinGetsItsOwnAntsAndAShortGeneration() {
    Round hour =
        new Round(1, 0, 1, 1, Device.AUTO, Duration.ofHours(1).toNanos(), 0, 0, Round.Scores.NONE);
    Pace pace = new Pace(hour, Method.ANNEALING, 2112);
    long first = pace.next(0, 100);
    assertThat(pace.ants()).isEqualTo(2112);
    assertThat(pace.next(10, 100)).isGreaterThan(first);

    pace.restart(2);

    assertThat(pace.next(10, 100)).isEqualTo(first);
    assertThat(pace.ants()).isEqualTo(8);
    assertThat(pace.stepsTaken()).isEqualTo(first * (2112 + 8));
  }
}
