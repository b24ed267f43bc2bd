package myrmex.learning.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.core.search.Checkpoints;
import myrmex.gpu.Device;
import myrmex.gpu.centroid.CentroidKernel;
import org.apache.commons.math3.util.MathArrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KMeansSearchTest {
  /** Flat curves at the levels 0 to 39. The sample has only the lowest two. */
  private static final class Levels implements KMeansSearch.Data {
    private final List<Curve> curves =
        IntStream.range(0, 40).mapToObj(i -> Curve.of("c" + i, 1, i, i, i, i)).toList();

    @Override
    public String metric() {
      return "cpu";
    }

    @Override
    public Basis basis() {
      return Basis.SHAPE;
    }

    @Override
    public List<Curve> sample() {
      return curves.subList(0, 2);
    }

    @Override
    public ClusterSums assign(Clusters clusters, int round) {
      Map<ClusterSums.Key, double[]> totals = new HashMap<>();
      try (CentroidKernel kernel = CentroidKernel.open(Device.CPU, clusters.centroids(), 0)) {
        ClusterSums.tally(
            curves,
            clusters.embedding(),
            kernel,
            (key, figures) -> totals.merge(key, figures, MathArrays::ebeAdd));
      }
      ClusterSums sums = new ClusterSums(clusters);
      totals.forEach(sums::take);
      return sums;
    }
  }

  @ParameterizedTest
  @CsvSource({"3, false", "20, true"})
  void everyCheckpointLeadsToTheSameLastRound(int mostRounds, boolean converged) throws Exception {
    List<KMeansSearch.State> saved = new ArrayList<>();
    KMeansSearch.Fit unbroken =
        new KMeansSearch(new Levels(), 2, Scaling.NONE, mostRounds, 1).fit(saved::add);

    assertThat(unbroken.sums().hasConverged()).isEqualTo(converged);
    assertThat(saved).hasSize(unbroken.state().rounds()).hasSizeBetween(3, mostRounds);
    for (KMeansSearch.State checkpoint : saved) {
      KMeansSearch.Fit resumed =
          new KMeansSearch(new Levels(), 2, Scaling.NONE, mostRounds, 1)
              .fit(
                  new Checkpoints<>() {
                    @Override
                    public void save(KMeansSearch.State later) {}

                    @Override
                    public Optional<KMeansSearch.State> newest() {
                      return Optional.of(checkpoint);
                    }
                  });

      assertThat(resumed).usingRecursiveComparison().isEqualTo(unbroken);
    }
  }
}
