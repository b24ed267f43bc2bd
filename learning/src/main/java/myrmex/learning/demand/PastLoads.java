package myrmex.learning.demand;

import static myrmex.learning.demand.PlanningWindow.DAY_SECONDS;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.core.Curve;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The history that a plan learns from. It has the steps at which at least half of the series were
 * measured, so neither an outage of the monitoring nor the time before most series began.
 *
 * <p>A series will be there all the time to come, so it has a load at every step. Outside its own
 * time it repeats its whole days, and with less than a day it stays at its peak.
 *
 * @param firstSteps where each series began
 */
public record PastLoads(Loads loads, int[] firstSteps) {
  /**
   * Of the active series.
   *
   * @param measured the curves with their gaps
   */
  public static PastLoads of(KnownLoads known, List<Curve> measured, List<Curve> active) {
    long[] all = known.times();
    Map<String, Curve> byName =
        measured.stream().collect(Collectors.toMap(Curve::name, Function.identity()));
    int[] counts = new int[all.length];
    for (Curve curve : active) {
      for (long time : Objects.requireNonNull(byName.get(curve.name())).times()) {
        counts[Arrays.binarySearch(all, time)]++;
      }
    }
    int most = Arrays.stream(counts).max().orElseThrow();
    long[] times =
        IntStream.range(0, all.length)
            .filter(step -> 2 * counts[step] >= most)
            .mapToLong(step -> all[step])
            .toArray();
    return new PastLoads(
        new Loads(
            active.stream().map(Curve::name).toList(),
            times,
            active.stream().map(curve -> rowOf(curve, times)).toList()),
        active.stream()
            .mapToInt(curve -> Arrays.binarySearch(times, curve.times()[0]))
            .map(place -> place < 0 ? -place - 1 : place)
            .toArray());
  }

  private static double[] rowOf(Curve curve, long[] times) {
    long first = curve.times()[0];
    long wholeDays = curve.size() * curve.stepSeconds() / DAY_SECONDS * DAY_SECONDS;
    double[] row = new double[curve.values().length * times.length];
    for (int metric = 0; metric < curve.values().length; metric++) {
      double[] own = curve.values()[metric];
      double peak = StatUtils.max(own);
      for (int step = 0; step < times.length; step++) {
        long since = times[step] - first;
        boolean inside = since >= 0 && times[step] <= curve.lastTime();
        row[metric * times.length + step] =
            inside || wholeDays > 0
                ? own[
                    (int)
                        ((inside ? since : Math.floorMod(since, wholeDays)) / curve.stepSeconds())]
                : peak;
      }
    }
    return row;
  }
}
