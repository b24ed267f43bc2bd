package myrmex.learning.forecast.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import myrmex.core.search.Checkpoints;
import myrmex.core.task.ThreadRunner;
import myrmex.learning.ModelFile;
import myrmex.learning.cluster.Clusters;
import myrmex.learning.cluster.Scaling;
import myrmex.learning.cluster.Shaping;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecast;
import myrmex.learning.forecast.Samples;
import myrmex.learning.forecast.features.Design;
import org.junit.jupiter.api.Test;

class ForecasterTrainingTest {
  /** Cluster 1 has no curves. */
  private static final Map<String, List<Curve>> SETS =
      Map.of(
          "shared", List.of(piece(1, 0, 30), piece(2, 2, 30)),
          "cluster-0", List.of(piece(1, 0, 30)),
          "cluster-2", List.of(piece(2, 2, 30)));

  private final List<String> progress = new ArrayList<>();

  private static Curve piece(int seed, int cluster, int points) {
    return TrainingSets.piecesOf(
            new CurveSplitter.Split(Samples.spiky(seed, points, 1), points, cluster))
        .get(0);
  }

  private ForecasterTraining training(double centroid) throws IOException {
    return training(centroid, SETS, Design.CLASSIC, 1, Start.NOTHING);
  }

  private ForecasterTraining training(
      double centroid, Map<String, List<Curve>> sets, Design design, int epochs, Start start)
      throws IOException {
    Clusters clusters =
        new Clusters(
            "cpu", new Shaping(1, Scaling.NONE), Collections.nCopies(3, new double[] {centroid}));
    return new ForecasterTraining(
        new ForecasterTraining.Plan(
            new CurveSplitter(Samples.inputs(design), Samples.HOLDOUT, null, clusters),
            Samples.features(Samples.inputs(design), sets.get("shared")),
            new Training(epochs, 0.01, 1),
            start,
            sets.get("shared")),
        new TrainingSets() {
          @Override
          public boolean has(String name) {
            return sets.containsKey(name);
          }

          @Override
          public List<Curve> load(String name) {
            return sets.get(name);
          }
        },
        new ThreadRunner(1, () -> {}),
        1,
        progress::add);
  }

  private static Checkpoints<TrainingCheckpoint.State> holding(TrainingCheckpoint.State state) {
    return new Checkpoints<>() {
      @Override
      public void save(TrainingCheckpoint.State later) {}

      @Override
      public Optional<TrainingCheckpoint.State> newest() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        TrainingCheckpoint.FILE.write(state, out);
        return Optional.of(
            TrainingCheckpoint.FILE
                .read(new ByteArrayInputStream(out.toByteArray()), "it")
                .state());
      }
    };
  }

  @Test
  void aResumedTrainingFitsOnlyWhatIsMissingUnlessTheClustersHaveChanged() throws Exception {
    List<TrainingCheckpoint.State> saved = new ArrayList<>();
    ForecasterTraining.Models unbroken = training(0).train(saved::add);
    assertThat(saved).extracting(state -> state.networks().size()).containsExactly(1, 2, 3);
    assertThat(unbroken.byCluster()).containsOnlyKeys(0, 2);
    assertThat(unbroken.forecaster().networks()).doesNotContainKey(1);

    for (int round : List.of(1, 2)) {
      progress.clear();
      DirectForecaster resumed = training(0).train(holding(saved.get(round))).forecaster();

      assertThat(ModelFile.fingerprint(resumed))
          .isEqualTo(ModelFile.fingerprint(unbroken.forecaster()));
      assertThat(progress)
          .filteredOn(line -> line.startsWith("training"))
          .isEqualTo(
              round == 1 ? List.of("training each cluster's network (cluster-2)") : List.of());
    }
    assertThat(training(1).start(Optional.of(saved.get(2))).networks()).isEmpty();
  }

  @Test
  void aTrainedModelFindsTheCycleAndItsIntervalsHoldOnNewCurves() throws Exception {
    List<Curve> pieces = IntStream.range(0, 30).mapToObj(seed -> piece(seed, 0, 150)).toList();
    ForecasterTraining.Models models =
        training(0, Map.of("shared", pieces), Design.FULL, 3, Start.NOTHING).train(state -> {});
    DirectForecaster model = models.forecaster();
    DoubleSummaryStatistics covered = new DoubleSummaryStatistics();
    for (int seed = 1000; seed < 1040; seed++) {
      model.predict(
          model.splitter().split(Samples.spiky(seed, 150, 1)),
          110,
          12,
          0.9,
          (forecast, last, actual) -> covered.accept(forecast.holds(actual) ? 1 : 0));
    }

    assertThat(model.ahead(model.splitter().split(Samples.spiky(99, 300, 1)), 24, 0.9))
        .filteredOn(forecast -> forecast.value() > 28)
        .extracting(Forecast::time)
        .containsExactly(26 * 3600L, 27 * 3600L);
    assertThat(covered.getAverage()).isCloseTo(0.9, within(0.04));
    assertThat(models.losses().get(model.method()))
        .isEqualTo(Collections.min(models.losses().values()));
  }

  @Test
  void goingOnIsBriefUntilTheHistoryHasDoubled() throws Exception {
    ForecasterTraining.Models first =
        training(0, SETS, Design.CLASSIC, 2, Start.NOTHING).train(state -> {});
    Start start = Start.of(first.forecaster());

    ForecasterTraining.Models same = training(0, SETS, Design.CLASSIC, 2, start).train(state -> {});
    ForecasterTraining.Models longer =
        training(0, Map.of("shared", List.of(piece(1, 0, 121))), Design.CLASSIC, 2, start)
            .train(state -> {});

    assertThat(same.shared().errors()).hasSize(2);
    assertThat(same.forecaster().fullyTrainedOn()).isEqualTo(60);
    assertThat(longer.shared().errors()).hasSize(3);
    assertThat(longer.forecaster().fullyTrainedOn()).isEqualTo(121);
  }
}
