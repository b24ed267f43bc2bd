package myrmex.colony.risk;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.colony.estate.Bundles;
import myrmex.colony.estate.Rules;

/**
 * What the loads may be at a step to come. One scenario holds for all series at once, which keeps
 * their correlation. Within it they vary independently, so a host's variances add up.
 *
 * @param weights the chance of each scenario
 * @param means for each series, the first metric in every scenario, then the second
 * @param variances laid out as the means are
 */
record Scenarios(double[] weights, List<double[]> means, List<double[]> variances) {
  private static final double TAIL_WIDTH = 0.4;

  /**
   * The chance that a load exceeds its mean by the room, which is at least 0: 0.5 / (1 + 0.4 z²)³.
   * From z = 2 on it is close to Student's t with six degrees of freedom. A normal tail is far too
   * thin for real loads.
   */
  static double tail(double room, double variance) {
    double share = variance / (variance + TAIL_WIDTH * room * room + 1e-200);
    return 0.5 * share * share * share;
  }

  static double withRounding(double capacity) {
    return capacity * (1 + Rules.ROUNDING);
  }

  int size() {
    return weights.length;
  }

  /** The chance that these series together exceed some capacity. */
  double riskOf(int[] series, double[] capacity) {
    double[] mean = Rows.sum(means, series);
    double[] variance = Rows.sum(variances, series);
    double risk = 0;
    for (int scenario = 0; scenario < size(); scenario++) {
      double fits = 1;
      for (int metric = 0; metric < capacity.length; metric++) {
        int place = metric * size() + scenario;
        double room = withRounding(capacity[metric]) - mean[place];
        fits *= room < 0 ? tail(-room, variance[place]) : 1 - tail(room, variance[place]);
      }
      risk += weights[scenario] * (1 - fits);
    }
    return Math.min(1, risk);
  }

  /** A series' mean load, over all scenarios. */
  double meanOf(int one, int metric) {
    return IntStream.range(0, size())
        .mapToDouble(scenario -> weights[scenario] * means.get(one)[metric * size() + scenario])
        .sum();
  }

  Scenarios withWeights(double[] others) {
    return new Scenarios(others, means, variances);
  }

  Scenarios of(Bundles bundles) {
    return new Scenarios(
        weights,
        bundles.members().stream().map(members -> Rows.sum(means, members)).toList(),
        bundles.members().stream().map(members -> Rows.sum(variances, members)).toList());
  }

  /** These and the others, which together have this chance. */
  Scenarios mixedWith(Scenarios others, double chance) {
    return new Scenarios(
        DoubleStream.concat(
                Arrays.stream(weights).map(weight -> weight * (1 - chance)),
                Arrays.stream(others.weights).map(weight -> weight * chance))
            .toArray(),
        joined(means, others.means, others.size()),
        joined(variances, others.variances, others.size()));
  }

  private List<double[]> joined(List<double[]> own, List<double[]> others, int added) {
    int both = size() + added;
    return IntStream.range(0, own.size())
        .mapToObj(
            one -> {
              double[] row = new double[own.get(one).length / size() * both];
              Arrays.setAll(
                  row,
                  place ->
                      place % both < size()
                          ? own.get(one)[place / both * size() + place % both]
                          : others.get(one)[place / both * added + place % both - size()]);
              return row;
            })
        .toList();
  }
}
