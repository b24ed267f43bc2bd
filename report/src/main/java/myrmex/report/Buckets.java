package myrmex.report;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The mean of values over time, in buckets that widen so that there are never many. */
public final class Buckets {
  private static final int MOST = 720;

  private NavigableMap<Long, double[]> sums = new TreeMap<>();
  private long widthSeconds;

  public Buckets(long stepSeconds) {
    this.widthSeconds = stepSeconds;
  }

  public void add(long second, double value) {
    merge(Math.floorDiv(second, widthSeconds), value, 1);
    while (sums.lastKey() - sums.firstKey() >= MOST) {
      Map<Long, double[]> narrow = sums;
      sums = new TreeMap<>();
      widthSeconds *= 2;
      narrow.forEach((bucket, sum) -> merge(Math.floorDiv(bucket, 2), sum[0], sum[1]));
    }
  }

  private void merge(long bucket, double total, double count) {
    double[] sum = sums.computeIfAbsent(bucket, unused -> new double[2]);
    sum[0] += total;
    sum[1] += count;
  }

  public long lastSecond() {
    return sums.lastKey() * widthSeconds;
  }

  /** A bucket without a value is a break in the line, and never 0. */
  public Chart.Series means(String name, Chart.Axis time) {
    Chart.Series series = new Chart.Series(name, Chart.Style.LINE);
    for (long bucket = sums.firstKey(); bucket <= sums.lastKey(); bucket++) {
      double[] sum = sums.get(bucket);
      series.add(
          Words.timeOn(time, (double) bucket * widthSeconds),
          sum == null ? Double.NaN : sum[0] / sum[1]);
    }
    return series;
  }
}
