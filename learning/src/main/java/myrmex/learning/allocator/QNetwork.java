package myrmex.learning.allocator;

import java.util.List;
import java.util.Random;
import myrmex.learning.forecast.Lstm;
import myrmex.learning.room.Policy;

/**
 * The value of a part on a server: what the greedy rule sees, and a learned correction. Plain Java
 * runs it.
 */
public record QNetwork(List<Lstm.Layer> layers) {
  private static final int UNITS = 32;

  /** Random weights that correct nothing yet. */
  public static QNetwork untrained(long seed) {
    Random random = new Random(seed);
    return new QNetwork(
        List.of(
            drawn(Senses.NAMES.size(), random),
            drawn(UNITS, random),
            new Lstm.Layer(new float[UNITS][1], new float[1])));
  }

  private static Lstm.Layer drawn(int inputs, Random random) {
    float[][] weights = new float[inputs][UNITS];
    for (float[] row : weights) {
      for (int unit = 0; unit < UNITS; unit++) {
        row[unit] = (float) (random.nextGaussian() / Math.sqrt(inputs));
      }
    }
    return new Lstm.Layer(weights, new float[UNITS]);
  }

  float value(float[] state) {
    float[] signal = layers.get(0).apply(state);
    for (int layer = 1; layer < layers.size(); layer++) {
      for (int unit = 0; unit < signal.length; unit++) {
        signal[unit] = Math.max(0, signal[unit]);
      }
      signal = layers.get(layer).apply(signal);
    }
    return state[Senses.GREEDY_VALUE] + signal[0];
  }

  /** The policy that takes the server with the highest value. */
  public Policy policy() {
    return new Chooser(this);
  }
}
