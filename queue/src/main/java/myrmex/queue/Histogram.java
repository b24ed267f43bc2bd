package myrmex.queue;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.Arrays;

/** Exact quantiles of values that are rounded to whole numbers. It grows with the distinct ones. */
public final class Histogram {
  private final Long2LongOpenHashMap counts = new Long2LongOpenHashMap();
  private long count;
  private double sum;

  /** Ignores NaN. */
  public void add(double value) {
    if (!Double.isNaN(value)) {
      counts.addTo(Math.round(value), 1);
      count++;
      sum += value;
    }
  }

  public long count() {
    return count;
  }

  public double mean() {
    return sum / count;
  }

  public double shareAbove(long limit) {
    return counts.long2LongEntrySet().stream()
            .filter(entry -> entry.getLongKey() > limit)
            .mapToDouble(entry -> (double) entry.getLongValue())
            .sum()
        / count;
  }

  /** For each share, in rising order, the least value that so many do not exceed. */
  public double[] quantiles(double... shares) {
    double[] found = new double[shares.length];
    Arrays.fill(found, Double.NaN);
    long[] values = counts.keySet().toLongArray();
    Arrays.sort(values);
    long passed = 0;
    int next = 0;
    for (long value : values) {
      passed += counts.get(value);
      while (next < shares.length && (double) passed / count >= shares[next]) {
        found[next++] = (double) value;
      }
    }
    return found;
  }
}
