package myrmex.colony;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/** An ETC matrix: the expected time to compute each task on each machine. */
final class MatrixProblem extends Problem {
  private static final long serialVersionUID = 1L;

  /** Row by row. */
  private final double[] times;

  /** The column of each type's first machine. */
  private final int[] column;

  private final double[] prices;

  MatrixProblem(int tasks, int machines, double[] times, double[] prices) {
    super(tasks, types(machines, times, prices));
    this.prices = prices;
    this.times = times;
    this.column = IntStream.range(0, types()).map(type -> machinesOf(type)[0]).toArray();
  }

  private static int[] types(int machines, double[] times, double[] prices) {
    if (prices.length != machines
        || !Arrays.stream(prices).allMatch(p -> p >= 0 && p <= LONGEST_TIME)) {
      throw new BadInputException(
          "there are %d prices for %d machines; give each machine one, from 0 to 1e100."
              .formatted(prices.length, machines));
    }
    return Indices.groupBy(machines, j -> List.of(new Column(times, j, machines), prices[j]));
  }

  static MatrixProblem copyOf(double[][] rows, double[] prices) {
    int machines = rows.length == 0 ? 0 : rows[0].length;
    double[] times = new double[Math.multiplyExact(rows.length, machines)];
    for (int task = 0; task < rows.length; task++) {
      if (rows[task].length != machines) {
        throw new BadInputException(
            "task %d has %d times, and task 0 has %d; give one for each machine."
                .formatted(task, rows[task].length, machines));
      }
      for (int machine = 0; machine < machines; machine++) {
        double time = rows[task][machine];
        if (!(time >= 0 && time <= LONGEST_TIME)) {
          throw new BadInputException(
              "task %d takes %s on machine %d; a time must be from 0 to 1e100."
                  .formatted(task, time, machine));
        }
        times[task * machines + machine] = time + 0.0;
      }
    }
    return new MatrixProblem(rows.length, machines, times, prices);
  }

  @Override
  public double timeOnType(int task, int type) {
    return times[task * machines() + column[type]];
  }

  @Override
  public double priceOfType(int type) {
    return prices[column[type]];
  }

  @Override
  public double deadline(int task) {
    return Double.POSITIVE_INFINITY;
  }

  @Override
  public int @Nullable [] racks() {
    return null;
  }

  /** A machine's times as a key, without a copy of them. */
  private record Column(double[] times, int offset, int stride) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Column that
          && IntStream.range(0, times.length / stride)
              .allMatch(row -> times[row * stride + offset] == times[row * stride + that.offset]);
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (int at = offset; at < times.length; at += stride) {
        hash = 31 * hash + Double.hashCode(times[at]);
      }
      return hash;
    }
  }
}
