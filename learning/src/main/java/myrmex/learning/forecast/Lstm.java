package myrmex.learning.forecast;

import java.io.Serializable;

/**
 * A trained network, which plain Java runs: a dense layer, an LSTM and a linear output.
 *
 * @param gates reads the dense layer and then the LSTM's own output. It gives the candidates and
 *     the forget, output and input gates, in that order.
 */
public record Lstm(Layer dense, Layer gates, Layer output) implements Serializable {
  /** A network reads this many points before its first forecast. */
  public static final int WARM_UP = 8;

  /** A linear map, with a row of weights for each input. */
  public record Layer(float[][] weights, float[] bias) implements Serializable {
    private void add(float[] inputs, int from, int count, int firstRow, float[] sums) {
      for (int i = 0; i < count; i++) {
        float input = inputs[from + i];
        if (input != 0) {
          float[] row = weights[firstRow + i];
          for (int j = 0; j < sums.length; j++) {
            sums[j] += input * row[j];
          }
        }
      }
    }

    /** The outputs for these inputs. */
    public float[] apply(float[] inputs) {
      return apply(inputs, 0, inputs.length);
    }

    private float[] apply(float[] inputs, int from, int count) {
      float[] sums = bias.clone();
      add(inputs, from, count, 0, sums);
      return sums;
    }
  }

  /** The LSTM's cell and hidden state on one curve. */
  public record State(float[] cells, float[] outputs) {
    State copy() {
      return new State(cells.clone(), outputs.clone());
    }
  }

  public State initialState() {
    int units = output.weights().length;
    return new State(new float[units], new float[units]);
  }

  /**
   * Reads one row of features, updates the state, and returns the correction of the base forecast.
   */
  public double predict(float[] row, State state) {
    int width = dense.weights().length;
    State used = row.length == width ? state : initialState();
    for (int from = 0; from < row.length; from += width) {
      step(row, from, used);
    }
    return output.apply(used.outputs(), 0, used.outputs().length)[0];
  }

  private void step(float[] row, int from, State state) {
    float[] hidden = dense.apply(row, from, dense.weights().length);
    for (int i = 0; i < hidden.length; i++) {
      hidden[i] = Math.max(0, hidden[i]);
    }
    float[] cells = state.cells();
    int units = cells.length;
    float[] sums = gates.apply(hidden, 0, hidden.length);
    gates.add(state.outputs(), 0, units, hidden.length, sums);
    for (int i = 0; i < units; i++) {
      cells[i] = sigmoid(sums[units + i]) * cells[i] + sigmoid(sums[3 * units + i]) * tanh(sums[i]);
      state.outputs()[i] = sigmoid(sums[2 * units + i]) * tanh(cells[i]);
    }
  }

  private static float sigmoid(float x) {
    return (float) (1 / (1 + Math.exp(-x)));
  }

  private static float tanh(float x) {
    return 2 * sigmoid(2 * x) - 1;
  }
}
