package myrmex.colony.packing;

import java.util.Arrays;
import java.util.List;
import myrmex.gpu.packing.Weights;

/**
 * Turns the amounts of one metric into whole numbers, so that what fits a host in those fits it in
 * fact. An amount that fits a host alone still does.
 */
final class Scale {
  private final double unit;

  /** The types' capacities, ascending, and each of them in units. */
  private final double[] levels;

  private final int[] whole;

  /** The metric's amounts are those from {@code from} up to {@code to} in each row. */
  Scale(double[] capacities, List<double[]> rows, int from, int to) {
    levels = Arrays.stream(capacities).distinct().sorted().toArray();
    unit = unitOf(levels[levels.length - 1], rows, from, to);
    whole = new int[levels.length];
    double kept = 1;
    for (int level = 0; level < levels.length; level++) {
      whole[level] = (int) Math.floor(levels[level] * unit * kept + 1e-7);
      // An amount that is rounded down to this capacity is short by a share. Larger hosts give up
      // the same share.
      if (level + 1 < levels.length
          && up(levels[level], unit) > whole[level]
          && roundsDownAt(level, rows, from, to)) {
        kept = Math.min(kept, whole[level] / (levels[level] * unit));
      }
    }
  }

  private boolean roundsDownAt(int level, List<double[]> rows, int from, int to) {
    return rows.stream()
        .flatMapToDouble(row -> Arrays.stream(row, from, to))
        .anyMatch(amount -> holds(level, amount) && up(amount, unit) > whole[level]);
  }

  /** Amounts such as whole gibibytes in bytes are multiples of a grain that is no power of ten. */
  private static double unitOf(double largest, List<double[]> rows, int from, int to) {
    if (largest == 0) {
      return 1;
    }
    double grain = 0;
    for (double[] row : rows) {
      for (int place = from; place < to; place++) {
        double amount = row[place];
        if (amount > 0 && (grain == 0 || Math.rint(amount / grain) * grain != amount)) {
          grain = commonDivisor(amount, grain);
          if (grain * Weights.LARGEST_CAPACITY < largest) {
            return decimalUnit(largest);
          }
        }
      }
    }
    double decimal = decimalUnit(largest);
    return Math.rint(grain * decimal) == grain * decimal || grain > largest
        ? decimal
        : Math.floor(Weights.LARGEST_CAPACITY * grain / largest) / grain;
  }

  private static double commonDivisor(double one, double other) {
    return other == 0 ? one : commonDivisor(other, one % other);
  }

  /**
   * A whole multiple of a power of ten, so that short decimals which fill a host exactly still do.
   */
  static double decimalUnit(double capacity) {
    double decimal =
        StrictMath.pow(10, Math.floor(StrictMath.log10(Weights.LARGEST_CAPACITY / capacity)));
    return decimal * Math.max(1, Math.floor(Weights.LARGEST_CAPACITY / (capacity * decimal)));
  }

  static int up(double amount, double unit) {
    return (int) Math.ceil(amount * unit - 1e-9);
  }

  int ofCapacity(double capacity) {
    return whole[Arrays.binarySearch(levels, capacity)];
  }

  /** An amount that fits no host is just over the largest capacity. */
  int ofAmount(double amount) {
    int rounded = up(amount, unit);
    for (int level = 0; level < levels.length; level++) {
      if (holds(level, amount)) {
        return Math.min(rounded, whole[level]);
      }
      rounded = Math.max(rounded, whole[level] + 1);
    }
    return whole[levels.length - 1] + 1;
  }

  private boolean holds(int level, double amount) {
    return amount <= levels[level] * (1 + Demands.ROUNDING / 2);
  }
}
