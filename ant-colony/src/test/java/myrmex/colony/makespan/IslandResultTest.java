package myrmex.colony.makespan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class IslandResultTest {
  private static IslandResult island(
      long makespan, float pheromone, String device, long start, long end) {
    ColonyState colony =
        new ColonyState(
            List.of(new ScoredSchedule(makespan, new int[] {0})),
            new float[] {pheromone},
            new int[0],
            AdaptiveParameters.INITIAL);
    return new IslandResult(
        colony, List.of(new IslandResult.Run(device, 100, start, end, List.of())));
  }

  private final IslandResult merged =
      island(30, 0.75f, "cpu", 1000, 3000)
          .merge(island(10, 0.25f, "gpu", 1500, 2500))
          .merge(island(30, 0.125f, "cpu", 9000, 9500));

  @Test
  void mergingPoolsSchedulesAndWeighsEveryIslandsPheromoneAlike() {
    assertThat(merged.colony().elite()).extracting(ScoredSchedule::score).containsExactly(10L, 30L);
    assertThat(merged.colony().pheromone()).containsExactly(0.375f);
    assertThat(merged.steps()).isEqualTo(300);
    assertThat(merged.devices()).isEqualTo("cpu and gpu");
  }

  @Test
  void searchTimeCountsOverlapOnceAndWaitingNotAtAll() {
    assertThat(merged.busyMillisUntil(Long.MAX_VALUE)).isEqualTo(2500);
    assertThat(merged.busyMillisUntil(9100)).isEqualTo(2100);
  }
}
