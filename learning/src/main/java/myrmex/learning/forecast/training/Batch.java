package myrmex.learning.forecast.training;

import java.util.List;

/**
 * Sequences of equal length. In each array the sequence changes fastest, and the step slowest. The
 * mask is 1 where there is a target.
 */
record Batch(int sequences, int steps, float[] inputs, float[] targets, float[] mask) {
  /**
   * Beyond this a target's size cannot matter, since only the sign of an error steers the training.
   */
  private static final float LARGEST_TARGET = 1e4f;

  /** The rows of {@link Examples} from {@code first} up to {@code end}. */
  record Sequence(int first, int end) {}

  /** Each row takes {@code stepsPerRow} steps, and has its target at the last of them. */
  static Batch of(Examples examples, List<Sequence> sequences, int rows, int stepsPerRow) {
    int count = sequences.size();
    int rowWidth = examples.inputs(0).length;
    int steps = rows * stepsPerRow;
    Batch batch =
        new Batch(
            count,
            steps,
            new float[count * rows * rowWidth],
            new float[count * steps],
            new float[count * steps]);
    for (int number = 0; number < count; number++) {
      Sequence sequence = sequences.get(number);
      for (int place = 0, row = sequence.first(); row < sequence.end(); place++, row++) {
        float[] inputs = examples.inputs(row);
        for (int i = 0; i < rowWidth; i++) {
          batch.inputs[(place * rowWidth + i) * count + number] = inputs[i];
        }
        int last = ((place + 1) * stepsPerRow - 1) * count + number;
        batch.targets[last] =
            Math.max(-LARGEST_TARGET, Math.min(LARGEST_TARGET, examples.change(row)));
        batch.mask[last] = 1;
      }
    }
    return batch;
  }
}
