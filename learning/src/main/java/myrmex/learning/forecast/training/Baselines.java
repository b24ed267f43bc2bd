package myrmex.learning.forecast.training;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import myrmex.core.Curve;
import myrmex.learning.forecast.features.Encoding;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.QRDecomposition;
import smile.base.cart.Loss;
import smile.data.DataFrame;
import smile.data.Tuple;
import smile.data.formula.Formula;
import smile.data.type.StructType;
import smile.math.MathEx;
import smile.regression.GradientTreeBoost;

/**
 * Ridge regression and Smile's gradient boosting, on the inputs and the training rows that the
 * networks get.
 */
public final class Baselines implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final double[] PENALTIES = {1e-4, 1e-3, 1e-2, 1e-1, 1};

  /**
   * Squared error follows spikes, so ridge regression is shown none above this many units of the
   * scale.
   */
  private static final double LARGEST_TARGET = 3;

  private static final int ROWS_PER_EPOCH = 4_000;
  private static final int MOST_BOOSTED_ROWS = 60_000;
  private static final int MOST_CHECKED_ROWS = 20_000;
  private static final int TREES_PER_EPOCH = 5;
  private static final int MOST_TREES = 150;
  private static final int TREE_DEPTH = 10;
  private static final int TREE_LEAVES = 32;
  private static final int LEAF_ROWS = 20;

  /** The shrinkage times the number of trees: fewer trees take larger steps. */
  private static final double TOTAL_STEP = 12;

  private static final double LARGEST_STEP = 0.3;
  private static final double SUBSAMPLE = 0.5;
  private static final String TARGET = "change";

  /** The last one is the intercept. */
  private final double[] coefficients;

  private final GradientTreeBoost trees;
  private final StructType schema;

  /**
   * Fits both. The trees take their seed from the networks' training, and their number and their
   * rows from its epochs.
   */
  public Baselines(Encoding encoding, List<Curve> curves, Training training) {
    Examples examples = new Examples(encoding, curves);
    coefficients = fitRidge(examples, encoding.width() + 1);
    DataFrame frame =
        frameOf(
            examples,
            thinned(
                examples.trainingRows(),
                (int) Math.min(MOST_BOOSTED_ROWS, (long) ROWS_PER_EPOCH * training.epochs())));
    schema = frame.schema();
    int count = (int) Math.min(MOST_TREES, (long) TREES_PER_EPOCH * training.epochs());
    MathEx.setSeed(training.seed());
    trees =
        GradientTreeBoost.fit(
            Formula.lhs(TARGET),
            frame,
            Loss.lad(),
            count,
            TREE_DEPTH,
            TREE_LEAVES,
            LEAF_ROWS,
            Math.min(LARGEST_STEP, TOTAL_STEP / count),
            SUBSAMPLE);
    trees.trim(bestCount(trees, examples));
  }

  /** The number of trees with the least validation error. */
  private static int bestCount(GradientTreeBoost trees, Examples examples) {
    int[] rows = thinned(examples.validationRows(), MOST_CHECKED_ROWS);
    return 1
        + MathEx.whichMin(
            Arrays.stream(trees.test(frameOf(examples, rows)))
                .mapToDouble(
                    forecasts ->
                        IntStream.range(0, rows.length)
                            .mapToDouble(
                                i ->
                                    examples.weight(rows[i])
                                        * Math.abs(forecasts[i] - examples.change(rows[i])))
                            .sum())
                .toArray());
  }

  /** Tries each penalty, and keeps the one with the least validation error. */
  private static double[] fitRidge(Examples examples, int size) {
    double[][] products = new double[size][size];
    double[] moments = new double[size];
    examples
        .trainingRows()
        .forEach(
            row -> {
              double[] inputs = endingIn(1, examples.inputs(row));
              double target =
                  Math.max(-LARGEST_TARGET, Math.min(LARGEST_TARGET, examples.change(row)));
              for (int i = 0; i < size; i++) {
                MathEx.axpy(examples.weight(row) * inputs[i], inputs, products[i]);
              }
              MathEx.axpy(examples.weight(row) * target, inputs, moments);
            });
    return Arrays.stream(PENALTIES)
        .mapToObj(penalty -> solve(products, moments, penalty * products[size - 1][size - 1]))
        .min(
            Comparator.comparingDouble(
                fit ->
                    examples.validationError(
                        row -> MathEx.dot(fit, endingIn(1, examples.inputs(row))))))
        .orElseThrow();
  }

  private static double[] solve(double[][] products, double[] moments, double penalty) {
    Array2DRowRealMatrix matrix = new Array2DRowRealMatrix(products);
    for (int i = 0; i < moments.length; i++) {
      matrix.addToEntry(i, i, penalty);
    }
    return new QRDecomposition(matrix).getSolver().solve(new ArrayRealVector(moments)).toArray();
  }

  /** At most so many of the rows, at even distances. */
  private static int[] thinned(IntStream all, int most) {
    int[] rows = all.toArray();
    long count = Math.min(rows.length, most);
    return LongStream.range(0, count)
        .mapToInt(i -> rows[(int) (i * rows.length / count)])
        .toArray();
  }

  private static DataFrame frameOf(Examples examples, int[] rows) {
    int width = examples.inputs(0).length;
    return DataFrame.of(
        Arrays.stream(rows)
            .mapToObj(row -> endingIn(examples.change(row), examples.inputs(row)))
            .toArray(double[][]::new),
        IntStream.rangeClosed(0, width)
            .mapToObj(i -> i == width ? TARGET : "x" + i)
            .toArray(String[]::new));
  }

  private static double[] endingIn(double last, float[] row) {
    double[] values = new double[row.length + 1];
    Arrays.setAll(values, i -> i < row.length ? row[i] : last);
    return values;
  }

  /** The correction of the base forecast, for a row of features. */
  public double ridge(float[] row) {
    return MathEx.dot(coefficients, endingIn(1, row));
  }

  public double boosting(float[] row) {
    return trees.predict(Tuple.of(endingIn(0, row), schema));
  }
}
