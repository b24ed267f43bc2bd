package myrmex.learning.forecast.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import myrmex.core.Curve;
import myrmex.core.search.Checkpoints;
import myrmex.core.task.ThreadRunner;
import myrmex.learning.ModelFile;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Scaling;
import myrmex.learning.cluster.Shaping;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.Samples;
import myrmex.learning.forecast.features.Design;
import org.junit.jupiter.api.Test;

class ForecasterTrainingTest {
  /** Cluster 1 has no curves. */
  private static final Map<String, List<Curve>> SETS =
      Map.of(
          "shared", List.of(Samples.spiky(1, 30, 1), Samples.spiky(2, 30, 1)),
          "cluster-0", List.of(Samples.spiky(1, 30, 1)),
          "cluster-2", List.of(Samples.spiky(2, 30, 1)));

  private final List<String> progress = new ArrayList<>();

  private ForecasterTraining training(double centroid) throws IOException {
    Clusters clusters =
        new Clusters(
            "cpu", new Shaping(1, Scaling.NONE), Collections.nCopies(3, new double[] {centroid}));
    return new ForecasterTraining(
        new CurveSplitter(Samples.inputs(Design.CLASSIC), Samples.HOLDOUT, clusters),
        new Training(1, 0.01, 1),
        new ForecasterTraining.TrainingSets() {
          @Override
          public boolean has(String name) {
            return SETS.containsKey(name);
          }

          @Override
          public List<Curve> load(String name) {
            return SETS.get(name);
          }
        },
        new ThreadRunner(1, () -> {}),
        1,
        progress::add);
  }

  private static Checkpoints<ForecasterTraining.State> holding(ForecasterTraining.State state) {
    return new Checkpoints<>() {
      @Override
      public void save(ForecasterTraining.State later) {}

      @Override
      public Optional<ForecasterTraining.State> newest() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ForecasterTraining.CHECKPOINT.write(state, out);
        return Optional.of(
            ForecasterTraining.CHECKPOINT.read(new ByteArrayInputStream(out.toByteArray()), "it"));
      }
    };
  }

  @Test
  void aResumedTrainingFitsOnlyWhatIsMissingUnlessTheClustersHaveChanged() throws Exception {
    List<ForecasterTraining.State> saved = new ArrayList<>();
    ForecasterTraining.Models unbroken = training(0).train(saved::add);
    assertThat(saved).extracting(state -> state.networks().size()).containsExactly(1, 2, 3);
    assertThat(unbroken.byCluster()).containsOnlyKeys(0, 2);
    assertThat(unbroken.forecaster().networks().get(1)).isSameAs(unbroken.forecaster().shared());

    for (int round : List.of(1, 2)) {
      progress.clear();
      Forecaster resumed = training(0).train(holding(saved.get(round))).forecaster();

      assertThat(ModelFile.fingerprint(resumed))
          .isEqualTo(ModelFile.fingerprint(unbroken.forecaster()));
      assertThat(progress)
          .filteredOn(line -> line.startsWith("training"))
          .containsExactly(
              round == 1
                  ? "training each cluster's network (cluster-2) and the baselines"
                  : "training the baselines");
    }
    assertThat(training(1).start(Optional.of(saved.get(2))).networks()).isEmpty();
  }
}
