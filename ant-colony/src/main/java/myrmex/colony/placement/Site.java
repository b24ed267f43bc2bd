package myrmex.colony.placement;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.colony.estate.Bundles;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.core.BadInputException;
import org.apache.commons.math3.stat.StatUtils;

/** The series, the hosts and the rules of one placement. */
record Site(Demands demands, Estate estate, Rules rules, Bundles bundles) {
  /** A sum may reach its limit times this. It is stricter than the final checks are. */
  static final double TOLERANCE = 1 + Rules.ROUNDING / 2;

  private static final int MOST_NAMES = 6;

  Site(Demands demands, Estate estate, Rules rules) {
    this(demands, estate, rules, Bundles.of(rules, demands.size()));
  }

  Site under(List<Rules.Rule> others) {
    return new Site(demands, estate, new Rules(others));
  }

  /** With as many hosts of each type that it has as are needed. */
  static Estate unlimited(Estate estate) {
    return new Estate(
        estate.types().stream()
            .map(
                type ->
                    new HostType(
                        type.name(),
                        type.count() == 0 ? 0 : HostType.UNLIMITED,
                        type.capacity(),
                        type.cost()))
            .toList(),
        estate.named());
  }

  int[] members(int bundle) {
    return bundles.members().get(bundle);
  }

  int steps() {
    return demands.times().length;
  }

  /** The most that each host may carry, laid out as the demands are. */
  IntFunction<double[]> capacities() {
    List<double[]> byType =
        estate.types().stream()
            .map(
                type ->
                    IntStream.range(0, demands.metrics().size() * steps())
                        .mapToDouble(dimension -> type.capacity()[dimension / steps()] * TOLERANCE)
                        .toArray())
            .toList();
    return host -> byType.get(estate.typeOf(host));
  }

  double sum(int[] series, int dimension) {
    double sum = 0;
    for (int one : series) {
      sum += demands.values().get(one)[dimension];
    }
    return sum;
  }

  /** The peak of each metric when the series share a host. */
  double[] peaks(int... series) {
    double[] load = new double[demands.metrics().size() * steps()];
    for (int one : series) {
      double[] own = demands.values().get(one);
      for (int dimension = 0; dimension < load.length; dimension++) {
        load[dimension] += own[dimension];
      }
    }
    return IntStream.range(0, demands.metrics().size())
        .mapToDouble(metric -> StatUtils.max(load, metric * steps(), steps()))
        .toArray();
  }

  /** The largest share of the largest host that the series ever need together. */
  double share(int[] series) {
    double[] peaks = peaks(series);
    return IntStream.range(0, peaks.length)
        .mapToDouble(metric -> peaks[metric] / demands.capacity()[metric])
        .max()
        .orElseThrow();
  }

  /** Whether a host of a type has room for these peaks, and for the series' provisioned sizes. */
  boolean holds(int type, double[] peaks, int[] series, List<Rules.Provisioning> provisioning) {
    double[] capacity = estate.types().get(type).capacity();
    return IntStream.range(0, peaks.length)
            .allMatch(metric -> peaks[metric] <= capacity[metric] * TOLERANCE)
        && provisioning.stream()
            .allMatch(rule -> provisioned(rule, series) <= rule.limits()[type] * TOLERANCE);
  }

  /** A type's capacities, and then its limit under each rule of provisioning. */
  double[] room(int type) {
    return DoubleStream.concat(
            Arrays.stream(estate.types().get(type).capacity()),
            rules.of(Rules.Provisioning.class).stream().mapToDouble(rule -> rule.limits()[type]))
        .toArray();
  }

  static double provisioned(Rules.Provisioning rule, int[] series) {
    return Arrays.stream(series).mapToDouble(one -> rule.sizes()[one]).sum();
  }

  /** The places of the types of which there is a host. */
  IntStream types() {
    return IntStream.range(0, estate.types().size())
        .filter(type -> estate.types().get(type).count() > 0);
  }

  long hostCount() {
    return estate.types().stream().mapToLong(HostType::count).sum();
  }

  /** The first few names, for a message. */
  String names(int... series) {
    return Arrays.stream(series)
            .limit(MOST_NAMES)
            .mapToObj(one -> BadInputException.quote(demands.series().get(one)))
            .collect(Collectors.joining(", "))
        + (series.length > MOST_NAMES ? " and " + (series.length - MOST_NAMES) + " more" : "");
  }

  String hostName(int host) {
    return host < estate.named().size()
        ? "host " + BadInputException.quote(estate.named().get(host).name())
        : "a new host";
  }

  String hostsInWords() {
    return hostCount() + (hostCount() == 1 ? " host" : " hosts");
  }
}
