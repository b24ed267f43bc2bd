package myrmex.colony;

import it.unimi.dsi.fastutil.doubles.DoubleArrays;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/** An ETC matrix: the expected time to compute each task on each machine. */
final class MatrixProblem extends Problem {
  /** Row by row. */
  private final double[] times;

  /** The column of each type's first machine. */
  private final int[] column;

  MatrixProblem(int tasks, int machines, double[] times) {
    super(tasks, Groups.number(machines, machine -> new Column(times, machine, machines)));
    this.times = times;
    this.column = IntStream.range(0, types()).map(type -> machinesOf(type)[0]).toArray();
  }

  static MatrixProblem copyOf(double[][] rows) {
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
    return new MatrixProblem(rows.length, machines, times);
  }

  @Override
  double timeOnType(int task, int type) {
    return times[task * machines() + column[type]];
  }

  @Override
  int[][] shortestFirst() {
    int[][] orders = new int[types()][];
    double[] key = new double[tasks()];
    for (int type = 0; type < types(); type++) {
      for (int task = 0; task < key.length; task++) {
        key[task] = timeOnType(task, type);
      }
      orders[type] = IntStream.range(0, key.length).toArray();
      DoubleArrays.radixSortIndirect(orders[type], key, true);
    }
    return orders;
  }

  @Override
  Relaxation relax(double cap) {
    return Relaxation.of(
        this,
        tasks(),
        (task, type) -> {
          double time = timeOnType(task, type);
          return time <= cap ? time : Double.POSITIVE_INFINITY;
        });
  }

  @Override
  int @Nullable [] racks() {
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
