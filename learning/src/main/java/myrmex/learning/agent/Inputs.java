package myrmex.learning.agent;

/** Builds the inputs of a network. */
final class Inputs {
  /** A room unlike that of the training must not drive a network far out of its range. */
  private static final double LARGEST = 6;

  private Inputs() {}

  /** The first is the estimate that the network corrects, and is kept as it is. */
  static float[] of(double... values) {
    float[] inputs = new float[values.length];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = (float) (i == 0 ? values[i] : Math.max(-LARGEST, Math.min(LARGEST, values[i])));
    }
    return inputs;
  }
}
