package myrmex.learning.allocator;

import java.io.Serializable;
import java.util.List;
import java.util.Random;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.room.Policy;

/**
 * A Q-value: the first input, which is a rule's estimate, plus a learned residual. Inference is in
 * plain Java.
 */
public record QNetwork(List<Lstm.Layer> layers) implements Serializable {
  private static final int UNITS = 32;

  /** The allocator's network before training, which acts as the greedy rule. */
  static QNetwork untrained(long seed) {
    return untrained(Features.NAMES.size(), seed);
  }

  /** Random hidden layers and an output layer of zeros, so that its value is its first input. */
  public static QNetwork untrained(int inputs, long seed) {
    Random random = new Random(seed);
    return new QNetwork(
        List.of(
            randomLayer(inputs, random),
            randomLayer(UNITS, random),
            new Lstm.Layer(new float[UNITS][1], new float[1])));
  }

  private static Lstm.Layer randomLayer(int inputs, Random random) {
    float[][] weights = new float[inputs][UNITS];
    for (float[] row : weights) {
      for (int unit = 0; unit < UNITS; unit++) {
        row[unit] = (float) (random.nextGaussian() / Math.sqrt(inputs));
      }
    }
    return new Lstm.Layer(weights, new float[UNITS]);
  }

  public float value(float[] state) {
    float[] activations = layers.get(0).apply(state);
    for (int layer = 1; layer < layers.size(); layer++) {
      for (int unit = 0; unit < activations.length; unit++) {
        activations[unit] = Math.max(0, activations[unit]);
      }
      activations = layers.get(layer).apply(activations);
    }
    return state[Features.GREEDY_VALUE] + activations[0];
  }

  /** The policy that takes the server with the highest value. */
  public Policy policy() {
    return new QPolicy(this);
  }
}
