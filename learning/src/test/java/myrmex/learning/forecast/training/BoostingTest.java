package myrmex.learning.forecast.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.learning.forecast.Trees;
import org.junit.jupiter.api.Test;

class BoostingTest {
  private static final Trees NONE = new Trees(List.of());

  /** Where both features are positive, the target is 2 in a few heavy rows, and else -1. */
  private static List<Boosting.Row> rows() {
    Random random = new Random(1);
    return Stream.generate(
            () -> {
              float[] features = {
                random.nextInt(5) - 2f, random.nextInt(5) - 2f, random.nextFloat()
              };
              boolean heavy = random.nextInt(4) == 0;
              double target = features[0] > 0 && features[1] > 0 ? (heavy ? 2 : -1) : 0.5;
              return new Boosting.Row(
                  features, random.nextInt(50) == 0 ? 1e30 : target, heavy ? 20 : 1);
            })
        .limit(6000)
        .toList();
  }

  @Test
  void itFindsTheWeightedMedianDespiteOutliers() {
    Trees trees = new Trees(new Boosting(rows(), NONE, 1).grow(30, 0.3));

    assertThat(trees.valueOf(new float[] {1, 2, 0.5f})).isCloseTo(2, within(0.05));
    assertThat(trees.valueOf(new float[] {0, 2, 0.5f})).isCloseTo(0.5, within(0.05));
    assertThat(trees.valueOf(new float[] {-0f, 2, 0.5f})).isCloseTo(0.5, within(0.05));
  }

  @Test
  void newTreesLearnWhatTheEarlierOnesLeft() {
    Trees earlier = new Trees(new Boosting(rows(), NONE, 1).grow(2, 0.3));
    float[] row = {1, 2, 0.5f};

    Trees added = new Trees(new Boosting(rows(), earlier, 2).grow(30, 0.3));

    assertThat(earlier.valueOf(row)).isBetween(0.1, 1.0);
    assertThat(earlier.valueOf(row) + added.valueOf(row)).isCloseTo(2, within(0.05));
  }
}
