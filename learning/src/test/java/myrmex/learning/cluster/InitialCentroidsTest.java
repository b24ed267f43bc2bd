package myrmex.learning.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InitialCentroidsTest {
  /** Kind n has a spike at point n, and 10 + n shapes. */
  private static List<double[]> planted(int kinds, double unit, double noise) {
    Random random = new Random(kinds);
    List<double[]> shapes = new ArrayList<>();
    for (int kind = 0; kind < kinds; kind++) {
      for (int i = 0; i < 10 + kind; i++) {
        double[] shape = random.doubles(12).map(value -> value * noise * unit).toArray();
        shape[kind] += unit;
        shapes.add(shape);
      }
    }
    Collections.shuffle(shapes, random);
    return shapes;
  }

  @ParameterizedTest
  @CsvSource({
    "2, 1, 0.1",
    "3, 1e-15, 0.1",
    "5, 1e40, 0.1",
    "7, 1, 0.1",
    "1, 1, 0",
    "2, 1, 0",
    "3, 1, 0",
    "6, 1, 0"
  })
  void findsPlantedKindsInAnyUnitWithTheLargestFirst(int kinds, double unit, double noise) {
    InitialCentroids initial = new InitialCentroids(planted(kinds, unit, noise), 1);

    assertThat(initial.elbow(initial.inertias())).isEqualTo(kinds);
    List<double[]> centroids = initial.centroids(kinds);
    for (int cluster = 0; cluster < kinds; cluster++) {
      assertThat(centroids.get(cluster)[kinds - 1 - cluster] / unit).isBetween(0.999, 1.1);
    }
  }

  @Test
  void shapesThatDifferByRoundingAreOne() {
    assertThat(
            new InitialCentroids(
                    List.of(
                        new double[] {0.1 + 0.2, 1}, new double[] {0.3, 1}, new double[] {0.4, 1}),
                    1)
                .distinct())
        .isEqualTo(2);
  }
}
