package myrmex.jobs.pack;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import myrmex.colony.packing.Demands;
import myrmex.core.BadInputException;
import myrmex.core.TypedNumber;
import myrmex.learning.demand.Loads;

/** What one host has of each metric. */
record HostSize(List<String> metrics, double[] capacity) {
  /** From the values of --metrics. */
  static List<String> metricsOf(List<String> typed) {
    List<String> metrics =
        typed.stream().map(metric -> metric.strip().toLowerCase(Locale.ROOT)).toList();
    if (Set.copyOf(metrics).size() < metrics.size()) {
      throw new BadInputException("--metrics names a metric twice.");
    }
    return metrics;
  }

  /** With the values of --capacity. */
  static HostSize of(List<String> metrics, List<String> capacities) {
    if (metrics.size() != capacities.size()) {
      throw new BadInputException(
          "--capacity gives %d for %s; give one capacity for each metric, with a decimal point and no thousands separator."
              .formatted(capacities.size(), String.join(", ", metrics)));
    }
    return new HostSize(metrics, capacities.stream().mapToDouble(HostSize::capacityOf).toArray());
  }

  private static double capacityOf(String word) {
    double capacity;
    try {
      capacity = TypedNumber.parse(word.strip());
    } catch (NumberFormatException e) {
      throw new BadInputException(
          "--capacity has %s, %s".formatted(BadInputException.quote(word), e.getMessage()), e);
    }
    if (capacity < 1e-30 || capacity > 1e30) {
      throw new BadInputException(
          "--capacity has %s; it must be above 0, from 1e-30 to 1e30."
              .formatted(BadInputException.quote(word)));
    }
    return capacity;
  }

  /** Refuses a series that fits no host. */
  Demands demands(Loads loads) {
    return new Demands(loads.series(), metrics, capacity, loads.times(), loads.values());
  }

  /** For loads that may be larger than a host. */
  HostSize unlimited() {
    return new HostSize(
        metrics, Arrays.stream(capacity).map(unused -> Double.POSITIVE_INFINITY).toArray());
  }
}
