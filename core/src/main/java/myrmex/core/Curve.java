package myrmex.core;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * The points of one series, in order of time. A gap is a time without a point.
 *
 * @param stepSeconds the times lie on a grid of this step
 * @param labels those of {@link #LABELS} that the series has
 * @param values for each metric, its value at each point, or NaN where it was not measured
 */
public record Curve(
    String name,
    String kind,
    Map<String, String> labels,
    long stepSeconds,
    long[] times,
    double[][] values)
    implements Serializable {
  /** What a series can be labelled with. */
  public static final List<String> LABELS = List.of("group", "user", "rack");

  /** A curve of one metric, without gaps or labels, from time 0. */
  public static Curve of(String name, long stepSeconds, double... values) {
    long[] times = LongStream.range(0, values.length).map(i -> i * stepSeconds).toArray();
    return new Curve(name, "given", Map.of(), stepSeconds, times, new double[][] {values});
  }

  /** How many points there are. */
  public int size() {
    return times.length;
  }

  public long lastTime() {
    return times[times.length - 1];
  }

  /** How many steps lie from the first point to the last, both included. */
  public int span() {
    return size() == 0 ? 0 : Math.toIntExact((lastTime() - times[0]) / stepSeconds + 1);
  }

  /** The value of the first metric. */
  public double value(int point) {
    return values[0][point];
  }

  /** The number of the point at this time; negative if there is none. */
  public int pointAt(long time) {
    return Arrays.binarySearch(times, time);
  }

  /** The points from number {@code from} up to, and not including, {@code to}. */
  public Curve slice(int from, int to) {
    double[][] sliced = new double[values.length][];
    Arrays.setAll(sliced, metric -> Arrays.copyOfRange(values[metric], from, to));
    return new Curve(name, kind, labels, stepSeconds, Arrays.copyOfRange(times, from, to), sliced);
  }

  /** The points up to and including this time. */
  public Curve until(long time) {
    int found = pointAt(time);
    return slice(0, found >= 0 ? found + 1 : -found - 1);
  }

  /** How many points are earlier than this time. */
  public int pointsBefore(long time) {
    int found = pointAt(time);
    return found >= 0 ? found : -found - 1;
  }

  /** The points from this time on. */
  public Curve since(long time) {
    return slice(pointsBefore(time), size());
  }

  /** The same with further metrics, each with a value for every point. */
  public Curve with(double[]... more) {
    double[][] all = Arrays.copyOf(values, values.length + more.length);
    System.arraycopy(more, 0, all, values.length, more.length);
    return new Curve(name, kind, labels, stepSeconds, times, all);
  }

  /** These metrics in this order, at the points where the first of them was measured. */
  public Curve select(int... metrics) {
    long[] keptTimes = new long[size()];
    double[][] selected = new double[metrics.length][size()];
    int kept = 0;
    for (int point = 0; point < size(); point++) {
      keptTimes[kept] = times[point];
      for (int metric = 0; metric < metrics.length; metric++) {
        selected[metric][kept] = values[metrics[metric]][point];
      }
      kept += Double.isNaN(selected[0][kept]) ? 0 : 1;
    }
    Curve all = new Curve(name, kind, labels, stepSeconds, keptTimes, selected);
    return kept == size() ? all : all.slice(0, kept);
  }

  /**
   * A random number that only the seed, the kind and the name decide. The lowest make a fair
   * sample.
   */
  public long rank(long seed) {
    long hash = seed;
    String key = kind + "/" + name;
    for (int i = 0; i < key.length(); i++) {
      hash = new SplittableRandom(hash + key.charAt(i)).nextLong();
    }
    return hash;
  }
}
