package myrmex.colony.packing;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import org.apache.commons.math3.stat.StatUtils;

/**
 * What each series needs of a host at each time, and what a host has.
 *
 * @param values for each series, the first metric at every one of the {@code times}, then the
 *     second, and so on
 */
public record Demands(
    List<String> series,
    List<String> metrics,
    double[] capacity,
    long[] times,
    List<double[]> values) {
  /** The most series times metrics times steps. */
  public static final long MOST_VALUES = 30_000_000;

  /** A sum that is over its capacity by this share is so only by rounding. */
  static final double ROUNDING = Rules.ROUNDING;

  /** Refuses a value that is negative, or more than a host has. */
  public Demands {
    for (int one = 0; one < series.size(); one++) {
      for (int metric = 0; metric < metrics.size(); metric++) {
        DoubleSummaryStatistics range =
            Arrays.stream(values.get(one), metric * times.length, (metric + 1) * times.length)
                .summaryStatistics();
        if (!(range.getMin() >= 0)) {
          throw new BadInputException(
              "series %s: its %s falls to %s, and a load cannot be negative."
                  .formatted(
                      BadInputException.quote(series.get(one)),
                      metrics.get(metric),
                      range.getMin()));
        }
        if (range.getMax() > capacity[metric] * (1 + ROUNDING / 2)) {
          throw new BadInputException(
              "series %s fits no host: its %s peaks at %s, and a host has %s. Raise --capacity, or add a larger type to --hosts."
                  .formatted(
                      BadInputException.quote(series.get(one)),
                      metrics.get(metric),
                      TypedNumber.format(range.getMax()),
                      TypedNumber.format(capacity[metric])));
        }
      }
    }
  }

  /** Refuses a size past {@link #MOST_VALUES}. */
  public static void requireSize(long series, int metrics, long steps) {
    if ((double) series * metrics * steps > MOST_VALUES) {
      throw new BadInputException(
          String.format(
              Locale.ROOT,
              "%,d series, of %d metrics over %,d steps, are more than the limit of %,d values. Ingest with a longer --step, or fewer series.",
              series,
              metrics,
              steps,
              MOST_VALUES));
    }
  }

  public int size() {
    return series.size();
  }

  int dimensions() {
    return metrics.size() * times.length;
  }

  double capacityOf(int dimension) {
    return capacity[dimension / times.length];
  }

  /** Each series at its peaks, at a single time. */
  Demands peaks() {
    return new Demands(
        series,
        metrics,
        capacity,
        new long[] {times[0]},
        values.stream()
            .map(
                all ->
                    IntStream.range(0, metrics.size())
                        .mapToDouble(
                            metric -> StatUtils.max(all, metric * times.length, times.length))
                        .toArray())
            .toList());
  }

  /** The sums on each host, by its number, laid out as the values are. */
  public SortedMap<Integer, double[]> loads(int[] hostOf) {
    SortedMap<Integer, double[]> loads = new TreeMap<>();
    for (int one = 0; one < size(); one++) {
      double[] load = loads.computeIfAbsent(hostOf[one], host -> new double[dimensions()]);
      double[] own = values.get(one);
      for (int dimension = 0; dimension < load.length; dimension++) {
        load[dimension] += own[dimension];
      }
    }
    return loads;
  }

  /**
   * How many pairs of a host and a time have more of some metric than its capacity. It shares no
   * arithmetic with the search.
   */
  public long overloadedSteps(int[] hostOf) {
    return overloadedSteps(hostOf, capacity);
  }

  /** The same on hosts of another size. */
  public long overloadedSteps(int[] hostOf, double[] size) {
    return overloadedSteps(hostOf, Estate.identical(size));
  }

  /** The same on the hosts of an estate. */
  public long overloadedSteps(int[] hostOf, Estate estate) {
    return overloadedStepsByHost(hostOf, estate).values().stream()
        .mapToLong(steps -> steps.length)
        .sum();
  }

  /**
   * For each host in use, by its number, the places in {@link #times} at which it has more of some
   * metric than its own capacity. A series without a host is passed over.
   */
  public SortedMap<Integer, int[]> overloadedStepsByHost(int[] hostOf, Estate estate) {
    SortedMap<Integer, int[]> steps = new TreeMap<>();
    loads(hostOf)
        .tailMap(0)
        .forEach((host, load) -> steps.put(host, stepsOver(load, estate.capacityOf(host))));
    return steps;
  }

  private int[] stepsOver(double[] load, double[] size) {
    return IntStream.range(0, times.length)
        .filter(
            step ->
                IntStream.range(0, metrics.size())
                    .anyMatch(
                        metric ->
                            load[metric * times.length + step] > size[metric] * (1 + ROUNDING)))
        .toArray();
  }
}
