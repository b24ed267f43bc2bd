package myrmex.colony.risk;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.packing.Demands;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The past loads of the series that are to be placed, with a value at every step.
 *
 * @param times ascending; steps may be left out
 * @param values for each series, the first metric at every one of the times, then the second
 * @param firstSteps where each series began. Its values before that stand in for unknown ones.
 * @param sizes each series' provisioned size in each metric; NaN where it is not known
 */
public record History(
    long[] times, long stepSeconds, List<double[]> values, int[] firstSteps, List<double[]> sizes) {
  static final long DAY_SECONDS = 86_400;

  /** With less than these two, the earlier part is too short to plan from. */
  public static final long LEAST_SECONDS = DAY_SECONDS / 2;

  public static final int LEAST_STEPS = 24;

  /** Whether a plan from it can be checked. */
  public boolean isLongEnough() {
    return steps() >= LEAST_STEPS && steps() * stepSeconds >= LEAST_SECONDS;
  }

  /** From the start of its first step to the end of its last. */
  public long seconds() {
    return lastTime() - times[0] + stepSeconds;
  }

  /** The same series at their peaks, here or in these loads, at one time. None exceeds a host. */
  public Demands peaksWith(Demands loads) {
    return Rows.atOneTime(
        loads,
        (one, metric, own) -> Math.min(loads.capacity()[metric], Math.max(own, peak(one, metric))));
  }

  int steps() {
    return times.length;
  }

  int series() {
    return values.size();
  }

  int metrics() {
    return values.get(0).length / steps();
  }

  long lastTime() {
    return times[times.length - 1];
  }

  double peak(int one, int metric) {
    return StatUtils.max(values.get(one), metric * steps(), steps());
  }

  double mean(int one, int metric) {
    return StatUtils.sum(values.get(one), metric * steps(), steps()) / steps();
  }

  /** How many steps lie at or before a time. */
  int stepsUntil(long time) {
    int place = Arrays.binarySearch(times, time);
    return place >= 0 ? place + 1 : -place - 1;
  }

  /** Some of the series, from one step to before another. */
  History part(int[] series, int from, int to) {
    int length = to - from;
    List<double[]> rows =
        Arrays.stream(series)
            .mapToObj(
                one -> {
                  double[] row = new double[metrics() * length];
                  for (int metric = 0; metric < metrics(); metric++) {
                    System.arraycopy(
                        values.get(one), metric * steps() + from, row, metric * length, length);
                  }
                  return row;
                })
            .toList();
    return new History(
        Arrays.copyOfRange(times, from, to),
        stepSeconds,
        rows,
        Arrays.stream(series).map(one -> Math.max(0, firstSteps[one] - from)).toArray(),
        Arrays.stream(series).mapToObj(sizes::get).toList());
  }

  History with(List<double[]> otherValues) {
    return new History(times, stepSeconds, otherValues, firstSteps, sizes);
  }

  /** The sum over all series, laid out as the values are. */
  double[] total() {
    double[] total = new double[metrics() * steps()];
    values.forEach(own -> Rows.add(total, own, 1));
    return total;
  }

  /** The share of the steps at which these series together exceed a capacity. */
  double overloadOf(int[] series, double[] capacity) {
    double[] load = Rows.sum(values, series);
    return (double)
            IntStream.range(0, steps())
                .filter(
                    step ->
                        IntStream.range(0, capacity.length)
                            .anyMatch(
                                metric ->
                                    load[metric * steps() + step]
                                        > Scenarios.withRounding(capacity[metric])))
                .count()
        / steps();
  }
}
