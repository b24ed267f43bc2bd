package myrmex.learning.forecast.training;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.learning.forecast.Network;
import myrmex.learning.forecast.Samples;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Encoding;
import myrmex.learning.forecast.features.Features;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.features.Origin;
import myrmex.learning.forecast.features.Projection;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrainingTest {
  private static final List<Curve> CURVES = Samples.spiky(3, 1);
  private static final Features FEATURES = Samples.features(Samples.inputs(Design.FULL), CURVES);

  private static TrainedNetwork train(
      Features features, List<Curve> curves, int epochs, double rate) {
    return new NetworkTraining(features, curves, new Training(epochs, rate, 1).on(curves, 1))
        .run(Start.NOTHING);
  }

  @ParameterizedTest
  @EnumSource
  void plainJavaRunsTheNetworkAsDeepLearning4jDoes(Design design) {
    Features features = Samples.features(Samples.inputs(design), CURVES);
    Examples examples = new Examples(features, CURVES, new Training(1, 1, 1).on(CURVES, 1));
    Batch batch = new Batch(features, 2);
    batch.fill(examples, examples.training().subList(5, 7), new Random(1));
    Network trained = train(features, CURVES, 1, 0.02).network();

    try (Dl4jNetwork network = new Dl4jNetwork(batch, 0.05, 2)) {
      network.setWeights(trained);
      assertThat(network.weights()).usingRecursiveComparison().isEqualTo(trained);
      network.fit(1);
      network.fit(1);
      Network.Reader reader = network.weights().new Reader(Network.runLength(features.encoding()));
      for (Origin origin : examples.training().get(6).origins()) {
        reader.read(origin.recent());
        reader.pass(origin.recent());
      }
      float[] rows = batch.rows();
      float[] outputs = network.outputs();

      assertThat(network.weights().lstm().dense().bias())
          .isNotEqualTo(trained.lstm().dense().bias());
      assertThat(
              reader.outputs(
                  Arrays.copyOfRange(
                      rows, rows.length - batch.rowWidth() + Dl4jNetwork.LSTM_UNITS, rows.length)))
          .containsExactly(
              Arrays.copyOfRange(outputs, outputs.length - batch.outputs(), outputs.length),
              within(1e-4f));
    }
  }

  /**
   * Curves of random values of 10 or 30, with further metrics that have them so many steps early.
   */
  private static List<Curve> foretold(int... leads) {
    Random random = new Random(1);
    return IntStream.range(0, 4)
        .mapToObj(
            number -> {
              double[] values = random.doubles(125).map(value -> value < 0.5 ? 10 : 30).toArray();
              return Curve.of("c" + number, 86_400, Arrays.copyOf(values, 120))
                  .with(
                      Arrays.stream(leads)
                          .mapToObj(lead -> Arrays.copyOfRange(values, lead, 120 + lead))
                          .toArray(double[][]::new));
            })
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void theLstmLearnsWhatOnlyAnotherMetricTells(Design design) {
    List<Curve> curves = foretold(1);
    Features features = new Features(Encoding.of(Samples.inputs(design), curves), 80, 1, 1);

    // Without the other metric, no forecast has an error under 10.
    assertThat(train(features, curves, 10, 0.02).best().mae()).isLessThan(4);
  }

  @Test
  void theHeadLearnsToTrustAProjectionAtEachLead() {
    List<Curve> curves = foretold(1, 2, 3);
    Projection known = new Projection("known", List.of(86_400L, 172_800L, 259_200L));
    Inputs inputs =
        new Inputs(Design.FULL, List.of("cpu"), false, List.of(), List.of(known), false);

    assertThat(
            train(new Features(Encoding.of(inputs, curves), 80, 3, 3), curves, 5, 0.02)
                .best()
                .mae())
        .isLessThan(2);
  }

  @Test
  void nothingIsFittedToTheValidationPart() {
    List<Curve> changed = CURVES.stream().map(curve -> Samples.changed(curve, 119, 120)).toList();

    TrainedNetwork one = train(FEATURES, CURVES, 1, 0.003);
    TrainedNetwork other = train(FEATURES, changed, 1, 0.003);

    assertThat(List.of(one.bestEpoch(), other.bestEpoch())).containsOnly(1);
    assertThat(other.best()).isNotEqualTo(one.best());
    assertThat(other.network()).usingRecursiveComparison().isEqualTo(one.network());
  }

  @Test
  void aReversedDriftFallsWhereItRoseAndKeepsItsSpikes() {
    double[] rising =
        IntStream.range(0, 200).mapToDouble(i -> i / 10.0 + (i == 90 ? 30 : 0)).toArray();

    double[] reversed =
        Drift.reversed(Curve.of("", 300, rising).with(rising), Samples.inputs(Design.FULL))
            .values()[0];

    assertThat(reversed[20] - reversed[160]).isCloseTo(14, within(1.0));
    assertThat(reversed[90] - reversed[89]).isCloseTo(30, within(0.5));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1000, 1e300})
  void aDivergedRunSaysSo(double rate) {
    assertThatThrownBy(() -> train(FEATURES, CURVES, 3, rate))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("diverged in epoch 1", "--learning-rate");
  }
}
