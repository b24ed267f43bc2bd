package myrmex.learning.forecast;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Trained layers, which plain Java runs: a dense layer, an LSTM and a linear output.
 *
 * @param gates reads the dense layer and then the LSTM's own output. It gives the candidates and
 *     the forget, output and input gates, in that order.
 */
public record Lstm(Layer dense, Layer gates, Layer output) implements Serializable {
  /** A linear map, with a row of weights for each input. */
  public record Layer(float[][] weights, float[] bias) implements Serializable {
    /** Skips inputs of 0, and takes four others at a time, which saves most loads and stores. */
    private void add(float[] inputs, int from, int count, int firstRow, float[] sums) {
      int[] used = new int[count + 1];
      int size = 0;
      for (int i = 0; i < count; i++) {
        used[size] = i;
        // 1 unless the input is 0, without a branch.
        size += -(Float.floatToRawIntBits(inputs[from + i]) & Integer.MAX_VALUE) >>> 31;
      }
      int at = 0;
      for (; at + 4 <= size; at += 4) {
        float a = inputs[from + used[at]];
        float b = inputs[from + used[at + 1]];
        float c = inputs[from + used[at + 2]];
        float d = inputs[from + used[at + 3]];
        float[] first = weights[firstRow + used[at]];
        float[] second = weights[firstRow + used[at + 1]];
        float[] third = weights[firstRow + used[at + 2]];
        float[] fourth = weights[firstRow + used[at + 3]];
        for (int j = 0; j < sums.length; j++) {
          sums[j] = sums[j] + a * first[j] + b * second[j] + c * third[j] + d * fourth[j];
        }
      }
      for (; at < size; at++) {
        float input = inputs[from + used[at]];
        float[] row = weights[firstRow + used[at]];
        for (int j = 0; j < sums.length; j++) {
          sums[j] += input * row[j];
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

  /** Reads one row of features, updates the state, and returns the outputs. */
  float[] outputs(float[] row, State state) {
    List<float[]> steps = stepsOf(row);
    State used = steps.size() == 1 ? state : initialState();
    steps.forEach(sums -> step(sums, used));
    return output.apply(used.outputs());
  }

  /** For each step that a row is split into, the part of the gates' sums that needs no state. */
  List<float[]> stepsOf(float[] row) {
    List<float[]> steps = new ArrayList<>();
    int width = dense.weights().length;
    for (int from = 0; from < row.length; from += width) {
      steps.add(gates.apply(rectified(dense.apply(row, from, width))));
    }
    return steps;
  }

  /** Updates the state by one of those steps. */
  void step(float[] inputSums, State state) {
    float[] cells = state.cells();
    int units = cells.length;
    float[] sums = inputSums.clone();
    gates.add(state.outputs(), 0, units, dense.bias().length, sums);
    for (int i = 0; i < units; i++) {
      cells[i] = sigmoid(sums[units + i]) * cells[i] + sigmoid(sums[3 * units + i]) * tanh(sums[i]);
      state.outputs()[i] = sigmoid(sums[2 * units + i]) * tanh(cells[i]);
    }
  }

  /** The same array, with 0 for each negative value. */
  static float[] rectified(float[] values) {
    for (int i = 0; i < values.length; i++) {
      values[i] = Math.max(0, values[i]);
    }
    return values;
  }

  private static float sigmoid(float x) {
    return (float) (1 / (1 + Math.exp(-x)));
  }

  private static float tanh(float x) {
    return 2 * sigmoid(2 * x) - 1;
  }
}
