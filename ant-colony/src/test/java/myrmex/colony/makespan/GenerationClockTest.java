package myrmex.colony.makespan;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import myrmex.colony.search.Round;
import org.junit.jupiter.api.Test;

class GenerationClockTest {
  @Test
  void theFirstGenerationAgainstTheClockIsShortWhateverTheSize() {
    Round hour = new Round(1, 0, 1, Duration.ofHours(1).toNanos(), 0, 0);
    assertThat(new GenerationClock(hour, LocalSearch.ANNEALING, 2).next(0, 1_000_000))
        .isEqualTo(50_000);
  }

  @Test
  void afterAGpuFailsTheTwinGetsItsOwnAntsAndAShortGeneration() {
    Round hour = new Round(1, 0, 1, Duration.ofHours(1).toNanos(), 0, 0);
    GenerationClock clock = new GenerationClock(hour, LocalSearch.ANNEALING, 2112);
    long first = clock.next(0, 100);
    assertThat(clock.ants()).isEqualTo(2112);
    assertThat(clock.next(10, 100)).isGreaterThan(first);

    clock.restart(2);

    assertThat(clock.next(10, 100)).isEqualTo(first);
    assertThat(clock.ants()).isEqualTo(8);
    assertThat(clock.stepsTaken()).isEqualTo(first * (2112 + 8));
  }
}
