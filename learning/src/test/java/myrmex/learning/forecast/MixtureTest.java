package myrmex.learning.forecast;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import myrmex.learning.forecast.features.Options;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MixtureTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theGradientIsTheSlopeOfTheWeightedError(boolean first) {
    Mixture mixture = new Mixture(3);
    Options options = new Options(new double[] {10, 4, 25}, 2, 3, first);
    Random random = new Random(1);
    float[] outputs = new float[mixture.outputs()];
    for (int i = 0; i < outputs.length; i++) {
      outputs[i] = (float) random.nextGaussian();
    }
    float[] gradient = outputs.clone();

    mixture.toGradient(gradient, options, 100, 0.5);

    for (int i = Mixture.LEVELS.length; i < outputs.length; i++) {
      float[] moved = outputs.clone();
      moved[i] += 1e-3f;
      double slope =
          -0.5 * (mixture.value(moved, options) - mixture.value(outputs, options)) / 1e-3;
      assertThat((double) gradient[i]).isCloseTo(slope, within(2e-3));
    }
  }
}
