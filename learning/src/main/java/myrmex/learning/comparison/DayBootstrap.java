package myrmex.learning.comparison;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.learning.sleep.Tally;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Intervals from resampling the days. Episodes replay the same days, so their own spread would say
 * little about other days.
 */
final class DayBootstrap {
  private static final int SAMPLES = 1000;
  private static final int FEWEST_DAYS = 3;

  private final int[] all;
  private final List<int[]> samples;

  /** Over the days that some episode had. */
  DayBootstrap(List<Tally> days) {
    int[] had = IntStream.range(0, days.size()).filter(day -> days.get(day).days() > 0).toArray();
    SplittableRandom random = new SplittableRandom(1);
    this.all = had;
    this.samples =
        Stream.generate(() -> random.ints(had.length, 0, had.length).map(i -> had[i]).toArray())
            .limit(had.length < FEWEST_DAYS ? 0 : SAMPLES)
            .toList();
  }

  int[] all() {
    return all;
  }

  Estimate of(ToDoubleFunction<int[]> figure) {
    double value = figure.applyAsDouble(all);
    if (samples.isEmpty()) {
      return new Estimate(value, null, null);
    }
    double[] values = samples.stream().mapToDouble(figure).toArray();
    return new Estimate(
        value, StatUtils.percentile(values, 2.5), StatUtils.percentile(values, 97.5));
  }
}
