package myrmex.colony;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import myrmex.gpu.ant.Ant;
import org.junit.jupiter.api.Test;

class HarvestTest {
  private static Harvest island(long makespan, float trail, String device, long start, long end) {
    Nest nest =
        new Nest(
            List.of(new Ant(0, makespan, new int[] {0})),
            new float[] {trail},
            new int[0],
            Mood.FIRST);
    return new Harvest(nest, List.of(new Harvest.Shift(device, 100, start, end, List.of())));
  }

  private final Harvest merged =
      island(30, 0.75f, "cpu", 1000, 3000)
          .merge(island(10, 0.25f, "gpu", 1500, 2500))
          .merge(island(30, 0.125f, "cpu", 9000, 9500));

  @Test
  void mergingPoolsSchedulesAndWeighsEveryIslandsTrailsAlike() {
    assertThat(merged.nest().elite).extracting(Ant::score).containsExactly(10L, 30L);
    assertThat(merged.nest().trail).containsExactly(0.375f);
    assertThat(merged.steps()).isEqualTo(300);
    assertThat(merged.devices()).isEqualTo("cpu and gpu");
  }

  @Test
  void searchTimeCountsOverlapOnceAndWaitingNotAtAll() {
    assertThat(merged.busyMillisUntil(Long.MAX_VALUE)).isEqualTo(2500);
    assertThat(merged.busyMillisUntil(9100)).isEqualTo(2100);
  }
}
