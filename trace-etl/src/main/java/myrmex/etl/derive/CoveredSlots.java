package myrmex.etl.derive;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.LongStream;
import myrmex.core.BadInputException;
import myrmex.etl.schema.SeriesGrid;

/**
 * The slots that a log covers, numbered without its gaps, and sums of cores over them. The sums are
 * whole numbers, so they do not depend on the order of the jobs.
 */
final class CoveredSlots {
  /** Cores and seconds are both counted in hundredths. */
  private static final long UNIT = 100;

  private final long stepS;

  /** The starts of the slots in seconds, in order. */
  private final long[] starts;

  /**
   * Those that end after a time in seconds.
   *
   * @throws BadInputException if they are too many
   */
  CoveredSlots(LogCoverage coverage, long stepS, long from) {
    this.stepS = stepS;
    if (coverage.seconds() / stepS > SeriesGrid.MOST_SLOTS) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "the log covers %,d days, which is over the limit of %,d steps of %d s. Raise --step.",
              coverage.seconds() / 86_400,
              SeriesGrid.MOST_SLOTS,
              stepS));
    }
    LongArrayList found = new LongArrayList();
    long next = from;
    for (int edge = 0; edge < coverage.edges().length; edge += 2) {
      next = Math.max(next, coverage.edges()[edge]) / stepS * stepS;
      for (; next < Math.min(coverage.end(), coverage.edges()[edge + 1]); next += stepS) {
        found.add(next);
      }
    }
    starts = found.toLongArray();
  }

  int size() {
    return starts.length;
  }

  long startOf(int slot) {
    return starts[slot];
  }

  /** The slot that holds a time, or else the next. */
  int slotOf(double seconds) {
    if (starts.length == 0 || seconds >= starts[starts.length - 1] + stepS) {
      return starts.length;
    }
    long start = (long) seconds / stepS * stepS;
    // Most logs have no gap.
    long guess = (start - starts[0]) / stepS;
    if (guess >= 0 && guess < starts.length && starts[(int) guess] == start) {
      return (int) guess;
    }
    int found = Arrays.binarySearch(starts, start);
    return found >= 0 ? found : -found - 1;
  }

  /** Cores over time, which are none at first. */
  final class Cores {
    /** How much each slot's sum exceeds that of the slot before. */
    private final long[] rises = new long[starts.length + 1];

    /** The end may be infinite. */
    void add(double from, double to, double cores) {
      long level = Math.round(cores * UNIT);
      change(from, level);
      change(to, -level);
    }

    private void change(double time, long level) {
      int slot = slotOf(time);
      if (slot < starts.length) {
        long before = Math.round(Math.max(0, time - starts[slot]) * UNIT);
        rises[slot] += level * (stepS * UNIT - before);
        rises[slot + 1] += level * before;
      }
    }

    /** The mean of each slot. */
    double[] means() {
      long[] sums = rises.clone();
      Arrays.parallelPrefix(sums, Long::sum);
      return LongStream.of(sums).mapToDouble(sum -> (double) sum / (stepS * UNIT * UNIT)).toArray();
    }
  }
}
