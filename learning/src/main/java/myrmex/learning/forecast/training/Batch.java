package myrmex.learning.forecast.training;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import myrmex.learning.forecast.Mixture;
import myrmex.learning.forecast.Network;
import myrmex.learning.forecast.features.Candidates;
import myrmex.learning.forecast.features.Features;
import myrmex.learning.forecast.features.Options;
import myrmex.learning.forecast.features.Origin;

/** Some runs and their examples as arrays for a network. It is filled again for each step. */
final class Batch {
  private final Candidates candidates;
  private final Mixture mixture;
  private final int runs;
  private final int perOrigin;
  private final int stepsPerOrigin;
  private final int steps;
  private final int stepWidth;

  /** A row for each step and run; the run changes fastest. */
  private final float[] recent;

  /** A row for each example. Its first places are left for the LSTM's state. */
  private final float[] rows;

  /** The row of {@link #recent} after which each example's state is taken; -1 for no example. */
  private final int[] stateRows;

  private final Options[] options;
  private final double[] actuals;
  private final double[] weights;

  Batch(Features features, int runs) {
    int length = Network.runLength(features.encoding());
    this.perOrigin = new Leads(features).perOrigin();
    int examples = runs * length * perOrigin;
    this.candidates = new Candidates(features);
    this.mixture = new Mixture(candidates.size());
    this.runs = runs;
    this.stepsPerOrigin = features.encoding().stepsPerRow();
    this.steps = length * stepsPerOrigin;
    this.stepWidth = features.encoding().width() / stepsPerOrigin;
    this.recent = new float[runs * steps * stepWidth];
    this.rows = new float[examples * rowWidth()];
    this.stateRows = new int[examples];
    this.options = new Options[examples];
    this.actuals = new double[examples];
    this.weights = new double[examples];
  }

  /** Draws new examples for these runs, of which there are at most {@link #runs}. */
  void fill(Examples examples, List<Examples.Run> chosen, Random random) {
    Arrays.fill(stateRows, -1);
    int example = 0;
    for (int run = 0; run < chosen.size(); run++) {
      int step = 0;
      for (Origin origin : chosen.get(run).origins()) {
        for (int part = 0; part < stepsPerOrigin; part++) {
          int row = step++ * runs + run;
          System.arraycopy(origin.recent(), part * stepWidth, recent, row * stepWidth, stepWidth);
        }
        for (int number = 0; number < perOrigin; number++, example++) {
          stateRows[example] = (step - 1) * runs + run;
          set(example, examples.draw(chosen.get(run), origin, number, random));
        }
      }
    }
  }

  private void set(int place, Examples.Example example) {
    example.fill(candidates);
    float[] row = candidates.row();
    System.arraycopy(row, 0, rows, (place + 1) * rowWidth() - row.length, row.length);
    options[place] = candidates.options();
    actuals[place] = example.actual();
    weights[place] = Examples.weightOf(example.origin(), candidates.spread());
  }

  /** Replaces the outputs, a row for each example, by the gradient of the loss. */
  void toGradient(float[] outputs) {
    float[] own = new float[outputs()];
    for (int example = 0; example < stateRows.length; example++) {
      System.arraycopy(outputs, example * own.length, own, 0, own.length);
      if (stateRows[example] < 0) {
        Arrays.fill(own, 0);
      } else {
        mixture.toGradient(own, options[example], actuals[example], weights[example]);
      }
      System.arraycopy(own, 0, outputs, example * own.length, own.length);
    }
  }

  int runs() {
    return runs;
  }

  int steps() {
    return steps;
  }

  int stepWidth() {
    return stepWidth;
  }

  int rowWidth() {
    return Dl4jNetwork.LSTM_UNITS + candidates.row().length;
  }

  int outputs() {
    return mixture.outputs();
  }

  float[] recent() {
    return recent;
  }

  float[] rows() {
    return rows;
  }

  int[] stateRows() {
    return stateRows;
  }
}
