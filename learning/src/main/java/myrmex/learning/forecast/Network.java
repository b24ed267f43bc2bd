package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import myrmex.learning.forecast.features.Encoding;

/**
 * A trained network, which plain Java runs. The LSTM reads a run of successive origins, and the
 * head turns its state and one slot's features into a {@link Mixture}.
 *
 * @param lstm its output is its share of the sums in the head's first layer
 */
public record Network(Lstm lstm, Lstm.Layer first, Lstm.Layer second, Lstm.Layer output)
    implements Serializable {
  private static final int RUN_LENGTH = 4;

  /** How many origins a run has. The classic design's three steps all belong to one. */
  public static int runLength(Encoding encoding) {
    return encoding.stepsPerRow() == 1 ? RUN_LENGTH : 1;
  }

  /** The network on one curve. */
  public final class Reader {
    private final Deque<List<float[]>> before = new ArrayDeque<>();
    private final int length;
    private float[] recent = new float[0];
    private List<float[]> steps = List.of();
    private float[] state = new float[0];

    /** For runs of this length. */
    public Reader(int length) {
      this.length = length;
    }

    /** Adds the input of an origin to those before the next. */
    public void pass(float[] input) {
      before.addLast(stepsOf(input));
      if (before.size() >= length) {
        before.removeFirst();
      }
    }

    /** Reads the origins that were passed last, and then the one with this input. */
    public void read(float[] input) {
      Lstm.State running = lstm.initialState();
      before.forEach(origin -> origin.forEach(sums -> lstm.step(sums, running)));
      stepsOf(input).forEach(sums -> lstm.step(sums, running));
      state = lstm.output().apply(running.outputs());
    }

    /** An origin is often passed right after it was read. */
    private List<float[]> stepsOf(float[] input) {
      if (input != recent) {
        recent = input;
        steps = lstm.stepsOf(input);
      }
      return steps;
    }

    /** The outputs for one slot's features, from the origin that was read. */
    public float[] outputs(float[] row) {
      float[] hidden = first.apply(row);
      for (int i = 0; i < hidden.length; i++) {
        hidden[i] += state[i];
      }
      return output.apply(Lstm.rectified(second.apply(Lstm.rectified(hidden))));
    }
  }
}
