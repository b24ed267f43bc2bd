package myrmex.colony.bound;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import myrmex.colony.bound.TaskGroups.Pattern;

/**
 * The pattern LP over a pool of columns, by the revised simplex method with a dense inverse:
 *
 * <pre>
 * minimise z, where  Σ x[p] · (tasks of group g in p) ≥ tasks left of g        for each group,
 *                    z · machines[t] − Σ x[p of type t] ≥ −machines left of t  for each type.
 * </pre>
 *
 * The tasks fit fractionally if z ≤ 0. Its results only guide: none is trusted as a proof.
 */
final class PatternSimplex {
  private static final double TOLERANCE = 1e-9;
  private static final double SMALLEST_PIVOT = 1e-6;

  /** The type of a column that is the surplus of the one row that it lists. */
  private static final int SURPLUS = -1;

  private final int groups;
  private final int rows;
  private final WorkMeter meter;
  private final List<Pattern> pool = new ArrayList<>();
  private final Pattern[] basis;

  /** By column, so that both solving for a pattern and a pivot run along arrays. */
  private final double[][] inverse;

  private final double[] value;
  private final double[] dual;
  private final double[] direction;

  /** Where z is in the basis, which it never leaves. */
  private final int objective;

  /** Starts with one task to a machine, of its fastest type. */
  PatternSimplex(TaskGroups tasks, WorkMeter meter) {
    this.meter = meter;
    int[] machines = tasks.instance.machines();
    groups = tasks.size();
    rows = groups + machines.length;
    basis = new Pattern[rows];
    inverse = new double[rows][rows];
    value = new double[rows];
    dual = new double[rows];
    direction = new double[rows];
    for (int row = 0; row < rows; row++) {
      basis[row] = new Pattern(SURPLUS, new int[] {row});
      pool.add(basis[row]);
      inverse[row][row] = -1;
    }
    setDemand(tasks.count, machines);
    for (int group = 0; group < groups; group++) {
      basis[group] = new Pattern(tasks.fastestType(group), new int[] {group});
      pool.add(basis[group]);
      solveFor(basis[group]);
      pivot(group);
    }
    Arrays.fill(direction, 0);
    int fullest = groups;
    for (int row = groups; row < rows; row++) {
      direction[row] = -machines[row - groups];
      if (value[row] / direction[row] > value[fullest] / direction[fullest]) {
        fullest = row;
      }
    }
    objective = fullest;
    pivot(objective);
  }

  PatternSimplex(PatternSimplex other) {
    groups = other.groups;
    rows = other.rows;
    meter = other.meter;
    objective = other.objective;
    pool.addAll(other.pool);
    basis = other.basis.clone();
    value = other.value.clone();
    dual = other.dual.clone();
    direction = new double[rows];
    inverse = new double[rows][];
    for (int row = 0; row < rows; row++) {
      inverse[row] = other.inverse[row].clone();
      meter.add(2L * rows);
    }
  }

  /** The share by which the machines fall short. */
  double shortfall() {
    return value[objective];
  }

  double price(int group) {
    return Math.max(0, dual[group]);
  }

  /** A pattern, and how many machines the solution gives it. */
  record Use(Pattern pattern, double machines) {}

  List<Use> solution() {
    List<Use> uses = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      if (basis[row].type() != SURPLUS && value[row] > 1e-4) {
        uses.add(new Use(basis[row], value[row]));
      }
    }
    return uses;
  }

  /** Sets the right-hand side. Each demand is lowered a little, and unequally, against cycling. */
  void setDemand(int[] tasksLeft, int[] machinesLeft) {
    Arrays.fill(value, 0);
    for (int row = 0; row < rows; row++) {
      double nudge = 1e-7 * (1 + (row * 0.6180339887) % 1);
      double demand = row < groups ? tasksLeft[row] : -machinesLeft[row - groups];
      addTo(value, demand - nudge, inverse[row]);
      meter.add(rows / 2);
    }
  }

  /** Adds the pattern to the pool if it would improve the solution, and says whether it did. */
  boolean offer(Pattern pattern) {
    return gain(pattern, dual) > 10 * TOLERANCE && pool.add(pattern);
  }

  /** Drops the least promising patterns of a pool that has grown large. */
  void trimPool() {
    if (pool.size() > 6 * rows) {
      double[] gains = new double[pool.size()];
      for (int i = 0; i < gains.length; i++) {
        gains[i] = gain(pool.get(i), dual);
      }
      Arrays.sort(gains);
      double least = Math.min(gains[gains.length - 3 * rows], -TOLERANCE);
      pool.removeIf(column -> column.groups().length > 1 && gain(column, dual) < least);
      meter.add(100L * gains.length);
    }
  }

  /** Optimises over the pool; false if the budget ends or rounding errors prevent it. */
  boolean optimise() {
    for (int step = 0; step < 50 * rows && meter.add(8L * pool.size()); step++) {
      int leaving = objective;
      double lowest = -10 * TOLERANCE;
      for (int row = 0; row < rows; row++) {
        if (value[row] < lowest && row != objective) {
          lowest = value[row];
          leaving = row;
        }
      }
      int entering = leaving == objective ? mostGainful() : dualRatioTest(leaving);
      if (entering < 0) {
        return leaving == objective;
      }
      solveFor(pool.get(entering));
      leaving = leaving == objective ? primalRatioTest() : leaving;
      if (leaving < 0) {
        return false;
      }
      basis[leaving] = pool.get(entering);
      pivot(leaving);
    }
    return false;
  }

  private int mostGainful() {
    int entering = -1;
    double most = TOLERANCE;
    for (int i = 0; i < pool.size(); i++) {
      double gain = gain(pool.get(i), dual);
      if (gain > most) {
        most = gain;
        entering = i;
      }
    }
    return entering;
  }

  /** The tolerance in the numerator gives ties to the largest pivot. */
  private int primalRatioTest() {
    int leaving = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int row = 0; row < rows; row++) {
      if (direction[row] > SMALLEST_PIVOT && row != objective) {
        double ratio = (Math.max(0, value[row]) + TOLERANCE / 100) / direction[row];
        if (ratio < least) {
          least = ratio;
          leaving = row;
        }
      }
    }
    return leaving;
  }

  private int dualRatioTest(int leaving) {
    for (int row = 0; row < rows; row++) {
      direction[row] = inverse[row][leaving];
    }
    int entering = -1;
    double least = Double.POSITIVE_INFINITY;
    for (int i = 0; i < pool.size(); i++) {
      double entry = -gain(pool.get(i), direction);
      if (entry > SMALLEST_PIVOT) {
        double ratio = (Math.max(0, -gain(pool.get(i), dual)) + TOLERANCE) / entry;
        if (ratio < least) {
          least = ratio;
          entering = i;
        }
      }
    }
    meter.add(10L * pool.size());
    return entering;
  }

  /** The product of a column and a row vector: with the duals, minus its reduced cost. */
  private double gain(Pattern column, double[] vector) {
    if (column.type() == SURPLUS) {
      return -vector[column.groups()[0]];
    }
    double sum = -vector[groups + column.type()];
    for (int group : column.groups()) {
      sum += vector[group];
    }
    return sum;
  }

  private void solveFor(Pattern column) {
    Arrays.fill(direction, 0);
    if (column.type() == SURPLUS) {
      addTo(direction, -1, inverse[column.groups()[0]]);
      return;
    }
    addTo(direction, -1, inverse[groups + column.type()]);
    for (int group : column.groups()) {
      addTo(direction, 1, inverse[group]);
    }
    meter.add(column.groups().length * (rows / 2L + pool.size()));
  }

  private void pivot(int leaving) {
    for (int row = 0; row < rows; row++) {
      meter.add(eliminate(inverse[row], leaving) ? 10 + rows / 4 : 8);
      dual[row] = inverse[row][objective];
    }
    eliminate(value, leaving);
  }

  private boolean eliminate(double[] vector, int leaving) {
    if (Math.abs(vector[leaving]) < 1e-14) {
      vector[leaving] = 0;
      return false;
    }
    double factor = vector[leaving] / direction[leaving];
    addTo(vector, -factor, direction);
    vector[leaving] = factor;
    return true;
  }

  private static void addTo(double[] sum, double factor, double[] vector) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * vector[i];
    }
  }
}
