package myrmex.learning.forecast.training;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import myrmex.core.Curve;
import myrmex.learning.forecast.Baselines;
import myrmex.learning.forecast.Trees;
import myrmex.learning.forecast.features.Candidates;
import myrmex.learning.forecast.features.Features;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import smile.math.MathEx;

/** Fits the {@link Baselines} to the examples that the networks get. */
final class BaselineTraining {
  private static final double[] PENALTIES = {1e-4, 1e-3, 1e-2, 1e-1, 1};

  /** Squared error follows spikes, so ridge regression is shown none above so many spreads. */
  private static final double LARGEST_TARGET = 2;

  private static final int RIDGE_ROWS = 30_000;
  private static final int FEWEST_ROWS = 8_000;
  private static final int CHECKED_ROWS = 30_000;

  /** The shrinkage times the number of trees: fewer trees take larger steps. */
  private static final double TOTAL_STEP = 20;

  private static final double LARGEST_STEP = 0.3;

  private static final int TREES_PER_EPOCH = 20;
  private static final int MOST_TREES = 300;
  private static final int MOST_ROWS = 500_000;

  private final Examples examples;
  private final Candidates candidates;
  private final Training.Effort effort;
  private final List<Boosting.Row> checked;

  BaselineTraining(Features features, List<Curve> curves, Training.Effort effort) {
    this.examples = new Examples(features, curves, effort);
    this.candidates = new Candidates(features);
    this.effort = effort;
    this.checked = List.copyOf(rowsOf(examples.validation(), CHECKED_ROWS));
  }

  /**
   * Fits both. Of earlier trees the last are grown again, so that their number stays bounded.
   *
   * @param fullEpochs those of a training from nothing
   */
  Baselines run(Trees earlier, int fullEpochs) {
    int full = (int) Math.min(MOST_TREES, (long) TREES_PER_EPOCH * fullEpochs);
    int count = (int) Math.ceil((double) full * effort.epochs() / fullEpochs);
    List<Trees.Tree> kept = earlier.trees().stream().limit(full - count).toList();
    int rows = (int) Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, effort.origins() / 2));
    return new Baselines(ridge(rows / 8), boosting(new Trees(kept), count, full, rows));
  }

  /** Each is made when it is read, since all would not fit in memory. */
  private List<Boosting.Row> rowsOf(List<Examples.Run> runs, int most) {
    List<Examples.Example> sample = examples.sample(runs, most, effort.seed());
    return new AbstractList<>() {
      @Override
      public Boosting.Row get(int place) {
        Examples.Example example = sample.get(place);
        example.fill(candidates);
        double spread = candidates.spread();
        return new Boosting.Row(
            Baselines.rowOf(example.origin(), candidates),
            (example.actual() - candidates.base()) / spread,
            spread * Examples.weightOf(example.origin(), spread));
      }

      @Override
      public int size() {
        return sample.size();
      }
    };
  }

  /**
   * Adds up to so many trees to the earlier ones: as many as do best on validation.
   *
   * @param full how many trees the whole model may have
   */
  private Trees boosting(Trees earlier, int count, int full, int rows) {
    List<Trees.Tree> grown =
        new Boosting(rowsOf(examples.training(), rows), earlier, effort.seed())
            .grow(count, Math.min(LARGEST_STEP, TOTAL_STEP / full));
    double[] errors = new double[grown.size() + 1];
    for (Boosting.Row row : checked) {
      double residual = row.target() - earlier.valueOf(row.features());
      for (int used = 0; used <= grown.size(); used++) {
        errors[used] += row.weight() * Math.abs(residual);
        residual -= used < grown.size() ? grown.get(used).valueOf(row.features()) : 0;
      }
    }
    List<Trees.Tree> trees = new ArrayList<>(earlier.trees());
    trees.addAll(grown.subList(0, MathEx.whichMin(errors)));
    return new Trees(trees);
  }

  /** Tries each penalty, and keeps the one with the least validation error. */
  private double[] ridge(int rows) {
    int size = checked.get(0).features().length + 1;
    double[][] products = new double[size][size];
    double[] moments = new double[size];
    for (Boosting.Row row : rowsOf(examples.training(), Math.min(rows, RIDGE_ROWS))) {
      double[] inputs = new double[size];
      Arrays.setAll(inputs, i -> i < size - 1 ? row.features()[i] : 1);
      for (int i = 0; i < size; i++) {
        MathEx.axpy(row.weight() * inputs[i], inputs, products[i]);
      }
      double target = Math.max(-LARGEST_TARGET, Math.min(LARGEST_TARGET, row.target()));
      MathEx.axpy(row.weight() * target, inputs, moments);
    }
    return Arrays.stream(PENALTIES)
        .mapToObj(penalty -> solve(products, moments, penalty * products[size - 1][size - 1]))
        .min(Comparator.comparingDouble(this::errorOf))
        .orElseThrow();
  }

  private double errorOf(double[] ridge) {
    return checked.stream()
        .mapToDouble(
            row -> row.weight() * Math.abs(row.target() - Baselines.linear(ridge, row.features())))
        .sum();
  }

  private static double[] solve(double[][] products, double[] moments, double penalty) {
    Array2DRowRealMatrix matrix = new Array2DRowRealMatrix(products);
    for (int i = 0; i < moments.length; i++) {
      matrix.addToEntry(i, i, penalty);
    }
    return new LUDecomposition(matrix, 0).getSolver().solve(new ArrayRealVector(moments)).toArray();
  }
}
