package myrmex.colony.risk;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;

/**
 * Each series' load in each regime of a history. Its variance has two parts. The noise is what the
 * history shows. The drift is for changes that it does not show, and the check sets its scale.
 *
 * @param past a scenario for each regime, with the noise as its variance
 * @param drift a variance, laid out as the scenarios' are
 */
record LoadModel(Regimes regimes, Scenarios past, List<double[]> drift) {
  /** The drift's standard deviations: of the level, and of the way from there up to the peak. */
  private static final double OF_LEVEL = 0.08;

  private static final double TO_PEAK = 0.1;

  static LoadModel of(History history, double[] capacity, long seed) {
    Regimes regimes = Regimes.of(history, capacity, seed);
    int[] regimeOf = regimes.at(history);
    int size = regimes.centres().size();
    int steps = history.steps();
    double[] weights = sharesOf(regimeOf, size);
    List<double[]> means = new ArrayList<>();
    List<double[]> noises = new ArrayList<>();
    List<double[]> drifts = new ArrayList<>();
    for (int one = 0; one < history.series(); one++) {
      double[] own = history.values().get(one);
      double[] mean = new double[capacity.length * size];
      double[] noise = new double[mean.length];
      double[] drift = new double[mean.length];
      for (int metric = 0; metric < capacity.length; metric++) {
        int base = metric * size;
        for (int step = 0; step < steps; step++) {
          mean[base + regimeOf[step]] += own[metric * steps + step];
        }
        for (int regime = 0; regime < size; regime++) {
          mean[base + regime] /= weights[regime] * steps;
        }
        double pooled = 0;
        for (int step = 0; step < steps; step++) {
          double squared = square(own[metric * steps + step] - mean[base + regimeOf[step]]);
          noise[base + regimeOf[step]] += squared;
          pooled += squared / Math.max(1, steps - size);
        }
        double peak = history.peak(one, metric);
        for (int place = base; place < base + size; place++) {
          // A burst that fell in one regime may next fall in another.
          noise[place] = (noise[place] / (weights[place - base] * steps) + pooled) / 2;
          drift[place] = square(OF_LEVEL * mean[place]) + square(TO_PEAK * (peak - mean[place]));
        }
      }
      means.add(mean);
      noises.add(noise);
      drifts.add(drift);
    }
    return new LoadModel(regimes, new Scenarios(weights, means, noises), drifts);
  }

  private static double[] sharesOf(int[] regimeOf, int size) {
    int[] counts = new int[size];
    Arrays.stream(regimeOf).forEach(regime -> counts[regime]++);
    return Arrays.stream(counts).mapToDouble(count -> (double) count / regimeOf.length).toArray();
  }

  private static double square(double value) {
    return value * value;
  }

  /** With each metric's drift at this scale. */
  Scenarios scenarios(double[] driftScales) {
    return new Scenarios(
        past.weights(),
        past.means(),
        IntStream.range(0, drift.size())
            .mapToObj(
                one -> {
                  double[] variance = past.variances().get(one).clone();
                  for (int place = 0; place < variance.length; place++) {
                    variance[place] += driftScales[place / past.size()] * drift.get(one)[place];
                  }
                  return variance;
                })
            .toList());
  }

  /** The share of some later steps that is nearest to each regime. */
  double[] weightsOf(History later) {
    return sharesOf(regimes.at(later), past.size());
  }

  /**
   * The scale of each metric's drift at which noise and drift add up to the squared errors of later
   * loads, each from its nearest regime.
   */
  double[] driftScalesOn(History later) {
    int[] regimeOf = regimes.at(later);
    return IntStream.range(0, later.metrics())
        .mapToDouble(metric -> driftScale(later, regimeOf, metric))
        .toArray();
  }

  private double driftScale(History later, int[] regimeOf, int metric) {
    double unexplained = 0;
    double ofDrift = 0;
    for (int one = 0; one < later.series(); one++) {
      double[] own = later.values().get(one);
      double[] mean = past.means().get(one);
      double[] noise = past.variances().get(one);
      for (int step = 0; step < regimeOf.length; step++) {
        int place = metric * past.size() + regimeOf[step];
        unexplained += square(own[metric * regimeOf.length + step] - mean[place]) - noise[place];
        ofDrift += drift.get(one)[place];
      }
    }
    return unexplained <= 0 ? 0 : unexplained / ofDrift;
  }

  /** Later loads, scaled at each step to the total of its nearest regime. */
  History atKnownTotals(History later) {
    int[] regimeOf = regimes.at(later);
    double[] known = Rows.sum(past.means(), IntStream.range(0, later.series()).toArray());
    double[] scale = later.total();
    Arrays.setAll(
        scale,
        place ->
            scale[place] == 0
                ? 1
                : known[place / regimeOf.length * past.size() + regimeOf[place % regimeOf.length]]
                    / scale[place]);
    return later.with(
        later.values().stream().map(own -> MathArrays.ebeMultiply(own, scale)).toList());
  }
}
