package myrmex.gpu.centroid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.gpu.Device;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What every implementation of {@link CentroidKernel} must do. */
abstract class CentroidKernelContract {
  abstract Device device();

  private List<Nearest> assign(Device device, List<double[]> centroids, List<double[]> shapes) {
    try (CentroidKernel kernel = CentroidKernel.open(device, centroids, 0)) {
      assertThat(kernel.device()).startsWith(device.toString());
      // A smaller batch first, so that the buffers have to grow.
      kernel.assign(shapes.subList(0, shapes.size() / 2));
      return kernel.assign(shapes);
    }
  }

  private static List<double[]> random(int count, int points, double size, Random random) {
    return Stream.generate(() -> random.doubles(points, -size, size).toArray())
        .limit(count)
        .toList();
  }

  @ParameterizedTest(name = "{0} points, {1} clusters")
  @CsvSource({"1, 1, 1", "31, 3, 1e-12", "32, 2, 1", "33, 40, 1e100", "288, 8, 3", "1024, 100, 1"})
  void findsTheNearestWithTheBitsOfTheTwin(int points, int clusters, double size) {
    Random random = new Random(points);
    List<double[]> centroids = random(clusters, points, size, random);
    List<double[]> shapes = random(20, points, size, random);

    List<Nearest> found = assign(device(), centroids, shapes);

    assertThat(found).isEqualTo(assign(Device.CPU, centroids, shapes)).hasSameSizeAs(shapes);
    for (int i = 0; i < shapes.size(); i++) {
      double[] shape = shapes.get(i);
      double[] distances =
          centroids.stream()
              .mapToDouble(
                  centroid ->
                      IntStream.range(0, points)
                          .mapToDouble(p -> Math.pow(shape[p] - centroid[p], 2))
                          .sum())
              .toArray();
      double least = Arrays.stream(distances).min().orElseThrow();
      assertThat(distances[found.get(i).cluster()]).isEqualTo(least);
      assertThat(found.get(i).distance()).isCloseTo(least, withinPercentage(1e-10));
    }
  }

  @Test
  void aTieGoesToTheLowestNumber() {
    List<double[]> centroids =
        List.of(new double[] {9, 9}, new double[] {0, 2}, new double[] {2, 0});

    assertThat(assign(device(), centroids, List.of(new double[] {1, 1})))
        .containsExactly(new Nearest(1, 2));
  }
}
