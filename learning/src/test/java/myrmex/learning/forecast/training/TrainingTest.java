package myrmex.learning.forecast.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.forecast.Samples;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Encoding;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingTest {
  private static final List<Curve> CURVES = Samples.spiky(3, 1);

  @ParameterizedTest
  @EnumSource
  void plainJavaRunsTheNetworkAsDeepLearning4jDoes(Design design) {
    Encoding encoding = Encoding.of(Samples.inputs(design), CURVES);
    Examples examples = new Examples(encoding, CURVES);
    int rows = design == Design.FULL ? 6 : 1;
    Batch batch =
        Batch.of(
            examples,
            List.of(new Batch.Sequence(0, rows), new Batch.Sequence(50, 50 + rows)),
            rows,
            encoding.stepsPerRow());
    Lstm trained =
        new Training(1, 0.02, 1)
            .fineTune(new Training(2, 0.02, 1).run(encoding, CURVES).network(), encoding, CURVES)
            .network();

    try (Dl4jNetwork network =
        new Dl4jNetwork(encoding.width() / encoding.stepsPerRow(), 0.05, 2)) {
      network.setWeights(trained);
      assertThat(network.weights()).usingRecursiveComparison().isEqualTo(trained);
      network.fit(batch);
      Lstm lstm = network.weights();
      Lstm.State state = lstm.initialState();
      double last = 0;
      for (int row = 50; row < 50 + rows; row++) {
        last = lstm.predict(examples.inputs(row), state);
      }
      float[] outputs = network.outputs(batch);

      assertThat(last)
          .isNotCloseTo(0, within(1e-3))
          .isCloseTo(outputs[outputs.length - 1], within(1e-5));
    }
  }

  @ParameterizedTest
  @EnumSource
  void learnsWhatOnlyAnotherMetricTells(Design design) {
    Random random = new Random(1);
    List<Curve> curves =
        IntStream.range(0, 4)
            .mapToObj(
                number -> {
                  double[] lead = random.doubles(120).map(value -> value < 0.5 ? 1 : 3).toArray();
                  Curve curve =
                      Curve.of(
                          "c" + number,
                          300,
                          IntStream.range(0, 120)
                              .mapToDouble(i -> 10 * lead[Math.max(0, i - 1)])
                              .toArray());
                  return new Curve(
                      curve.name(),
                      curve.kind(),
                      Map.of(),
                      300,
                      curve.times(),
                      new double[][] {curve.values()[0], lead});
                })
            .toList();

    Training.Result result =
        new Training(10, 0.01, 1).run(Encoding.of(Samples.inputs(design), curves), curves);

    // Without the other metric, no forecast has an error under 10.
    assertThat(result.errors()[result.bestEpoch()])
        .isLessThan(2)
        .isLessThan(result.errors()[0])
        .isEqualTo(Arrays.stream(result.errors()).min().orElseThrow());
  }

  @Test
  void nothingIsFittedToTheValidationPart() {
    Encoding encoding = Encoding.of(Samples.inputs(Design.FULL), CURVES);
    List<Curve> changed =
        CURVES.stream()
            .map(curve -> Samples.changed(curve, curve.size() - 1, curve.size()))
            .toList();

    Training.Result one = new Training(1, 0.003, 1).run(encoding, CURVES);
    Training.Result other = new Training(1, 0.003, 1).run(encoding, changed);

    assertThat(List.of(one.bestEpoch(), other.bestEpoch())).containsOnly(1);
    assertThat(other.errors()[1]).isNotEqualTo(one.errors()[1]);
    assertThat(other.network()).usingRecursiveComparison().isEqualTo(one.network());
  }

  @ParameterizedTest
  @ValueSource(doubles = {1000, 1e300})
  void aDivergedRunSaysSo(double rate) {
    assertThatThrownBy(
            () ->
                new Training(3, rate, 1)
                    .run(Encoding.of(Samples.inputs(Design.FULL), CURVES), CURVES))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("diverged in epoch 1", "--learning-rate");
  }
}
