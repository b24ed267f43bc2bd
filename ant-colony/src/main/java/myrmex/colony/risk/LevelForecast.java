package myrmex.colony.risk;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;

/**
 * Forecasts each series' daily mean. Every day of the history is then raised to that level, and
 * keeps its own ups and downs. None is lowered: a series that has gone quiet may well burst again.
 */
public enum LevelForecast {
  /** The days to come are like those of the history. */
  NONE,
  /** The last day's level stays. */
  LAST_DAY,
  /** The level goes on along a straight line through the daily means. */
  TREND;

  /** Any but {@link #NONE} needs so long a history. */
  private static final long LEAST_SECONDS = 2 * History.DAY_SECONDS;

  /** A forecast must save this share of the squared errors, from each of so many past days. */
  private static final double GAIN = 0.1;

  private static final int ORIGINS = 3;

  /**
   * The days of a history. They count back from its end, and what is left over at the start joins
   * the first whole one.
   *
   * @param ages of each step, in days
   * @param ahead the horizon, in days
   */
  private record Days(double[] ages, int[] dayOf, double ahead) {
    static Days of(History history, long horizonSeconds) {
      int days = (int) (history.seconds() / History.DAY_SECONDS);
      double[] ages =
          Arrays.stream(history.times())
              .mapToDouble(time -> (double) (history.lastTime() - time) / History.DAY_SECONDS)
              .toArray();
      return new Days(
          ages,
          Arrays.stream(ages).mapToInt(age -> Math.min(days - 1, (int) age)).toArray(),
          (double) horizonSeconds / History.DAY_SECONDS);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /**
   * For each metric, the forecast that would have done best in the history. They are compared on
   * whole days, so that the daily cycle does not pass for a change of level.
   */
  static List<LevelForecast> choose(History history, long horizonSeconds) {
    long ahead =
        History.DAY_SECONDS
            * Math.max(1, Math.min(horizonSeconds, history.seconds() / 3) / History.DAY_SECONDS);
    int[] all = IntStream.range(0, history.series()).toArray();
    double[][] worst = new double[history.metrics()][values().length];
    for (int origin = 0; origin < ORIGINS; origin++) {
      long end = history.lastTime() - origin * History.DAY_SECONDS;
      int cut = history.stepsUntil(end - ahead);
      if (cut * history.stepSeconds() < LEAST_SECONDS || cut == history.stepsUntil(end)) {
        continue;
      }
      History earlier = history.part(all, 0, cut);
      History later = history.part(all, cut, history.stepsUntil(end));
      for (int metric = 0; metric < worst.length; metric++) {
        double without = NONE.error(earlier, later, metric);
        for (int level = 0; level < values().length; level++) {
          double share = without == 0 ? 1 : values()[level].error(earlier, later, metric) / without;
          worst[metric][level] = Math.max(worst[metric][level], share);
        }
      }
    }
    return Arrays.stream(worst).map(LevelForecast::best).toList();
  }

  /** By each one's share of the error without a forecast. All are 0 if none was measured. */
  private static LevelForecast best(double[] shares) {
    int best = 0;
    for (int level = 1; level < shares.length; level++) {
      best = shares[level] < (1 - GAIN) * shares[best] ? level : best;
    }
    return values()[best];
  }

  /** The history as it is expected over a horizon, by one forecast for each metric. */
  static History apply(List<LevelForecast> byMetric, History history, long horizonSeconds) {
    if (byMetric.stream().allMatch(NONE::equals) || history.seconds() < LEAST_SECONDS) {
      return history;
    }
    Days days = Days.of(history, horizonSeconds);
    int steps = history.steps();
    return history.with(
        IntStream.range(0, history.series())
            .mapToObj(
                one -> {
                  double[] row = history.values().get(one).clone();
                  for (int metric = 0; metric < byMetric.size(); metric++) {
                    LevelForecast level = byMetric.get(metric);
                    double[] changes = level.changes(row, metric * steps, days);
                    double most = level == TREND ? Double.MAX_VALUE : history.peak(one, metric);
                    for (int step = 0; step < steps; step++) {
                      int place = metric * steps + step;
                      row[place] = Math.min(most, row[place] + Math.max(0, changes[step]));
                    }
                  }
                  return row;
                })
            .toList());
  }

  /** The summed squared error of the series' mean levels in a later part. */
  private double error(History earlier, History later, int metric) {
    Days days = Days.of(earlier, later.lastTime() - earlier.lastTime());
    double sum = 0;
    for (int one = 0; one < earlier.series(); one++) {
      double[] changes = changes(earlier.values().get(one), metric * earlier.steps(), days);
      double error =
          later.mean(one, metric)
              - earlier.mean(one, metric)
              - Arrays.stream(changes).sum() / changes.length;
      sum += error * error;
    }
    return sum;
  }

  private double[] changes(double[] row, int base, Days days) {
    double[] changes = new double[days.ages.length];
    if (this == NONE) {
      return changes;
    }
    double[] sums = new double[days.dayOf[0] + 1];
    int[] counts = new int[sums.length];
    for (int step = 0; step < changes.length; step++) {
      sums[days.dayOf[step]] += row[base + step];
      counts[days.dayOf[step]]++;
    }
    SimpleRegression line = new SimpleRegression();
    IntStream.range(0, sums.length)
        .filter(day -> counts[day] > 0)
        .forEach(day -> line.addData(-day, sums[day] / counts[day]));
    double slope = line.getN() < 2 ? 0 : line.getSlope();
    // Under a trend, the history's steps are spread evenly over the horizon.
    Arrays.setAll(
        changes,
        step ->
            this == TREND
                ? slope * (days.ages[step] + days.ahead * (step + 1) / changes.length)
                : sums[0] / counts[0] - sums[days.dayOf[step]] / counts[days.dayOf[step]]);
    return changes;
  }
}
