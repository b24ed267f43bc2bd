package myrmex.colony.shared;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjDoubleConsumer;
import java.util.stream.IntStream;

/**
 * Minimises {@code cost · x} where {@code A x ≥ demand} and {@code x ≥ 0}, over columns that may be
 * added between solves. Its results only guide: none is trusted as a proof.
 */
final class ColumnSimplex {
  private static final double TOLERANCE = 1e-9;
  private static final double SMALLEST_PIVOT = 1e-7;

  /** What it costs to leave a unit of a demand unmet. Other costs should be about 1. */
  private static final double UNMET = 1e3;

  /** A variable, with its entries that are not 0. */
  static final class Column {
    final double cost;
    final int[] rows;
    final double[] entries;

    Column(double cost, int[] rows, double[] entries) {
      this.cost = cost;
      this.rows = rows;
      this.entries = entries;
    }
  }

  private final List<Column> pool = new ArrayList<>();
  private final Column[] basis;
  private final double[][] inverse;
  private final double[] value;
  private final double[] dual;
  private long work;

  ColumnSimplex(double[] demand) {
    int rows = demand.length;
    basis = new Column[rows];
    inverse = new double[rows][rows];
    value = new double[rows];
    dual = new double[rows];
    for (int row = 0; row < rows; row++) {
      // Each demand is lowered a little, and unequally, against cycling.
      double nudged = demand[row] - 1e-9 * (1 + (row * 0.6180339887) % 1);
      Column surplus = new Column(0, new int[] {row}, new double[] {-1});
      pool.add(surplus);
      basis[row] = nudged > 0 ? new Column(UNMET, new int[] {row}, new double[] {1}) : surplus;
      inverse[row][row] = basis[row].entries[0];
      value[row] = Math.abs(nudged);
      dual[row] = basis[row].cost;
    }
  }

  void add(Column column) {
    pool.add(column);
  }

  /** Whether the column would lower the objective by more than this for each unit of it. */
  boolean gains(Column column, double least) {
    return reducedCost(column) < -least;
  }

  /** Optimises over the columns so far, or stops once {@link #work} has passed the limit. */
  void optimise(long mostWork) {
    while (work < mostWork) {
      Column entering = pool.get(0);
      double lowest = 0;
      for (Column column : pool) {
        double reduced = reducedCost(column);
        work += 4 + 2L * column.rows.length;
        if (reduced < lowest) {
          lowest = reduced;
          entering = column;
        }
      }
      if (lowest > -TOLERANCE || !enter(entering, lowest)) {
        return;
      }
    }
  }

  private double reducedCost(Column column) {
    return column.cost - product(dual, column);
  }

  private static double product(double[] row, Column column) {
    double sum = 0;
    for (int i = 0; i < column.rows.length; i++) {
      sum += row[column.rows[i]] * column.entries[i];
    }
    return sum;
  }

  private boolean enter(Column column, double reducedCost) {
    double[] direction = new double[basis.length];
    int leaving = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int row = 0; row < basis.length; row++) {
      direction[row] = product(inverse[row], column);
      // The tolerance gives ties to the largest pivot.
      double ratio = (Math.max(0, value[row]) + TOLERANCE / 1000) / direction[row];
      if (direction[row] > SMALLEST_PIVOT && ratio < least) {
        least = ratio;
        leaving = row;
      }
    }
    if (leaving < 0) {
      return false;
    }
    double[] pivotRow = inverse[leaving];
    for (int i = 0; i < pivotRow.length; i++) {
      pivotRow[i] /= direction[leaving];
    }
    value[leaving] = Math.max(0, value[leaving]) / direction[leaving];
    for (int row = 0; row < basis.length; row++) {
      if (row != leaving && Math.abs(direction[row]) > 1e-14) {
        addTo(inverse[row], -direction[row], pivotRow);
        value[row] -= direction[row] * value[leaving];
        work += basis.length / 2;
      }
    }
    addTo(dual, reducedCost, pivotRow);
    basis[leaving] = column;
    return true;
  }

  private static void addTo(double[] sum, double factor, double[] vector) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * vector[i];
    }
  }

  /** What one unit more of the row's demand would cost. */
  double dual(int row) {
    return dual[row] > 0 && Double.isFinite(dual[row]) ? dual[row] : 0;
  }

  double objective() {
    return IntStream.range(0, basis.length).mapToDouble(row -> basis[row].cost * value[row]).sum();
  }

  /** Tells each variable that may be above 0, with its value. */
  void solution(ObjDoubleConsumer<Column> sink) {
    for (int row = 0; row < basis.length; row++) {
      sink.accept(basis[row], Math.max(0, value[row]));
    }
  }

  /** The work so far, in units of about a nanosecond. */
  long work() {
    return work;
  }
}
