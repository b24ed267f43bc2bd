package myrmex.colony.estate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import myrmex.core.BadInputException;

/**
 * What the user's tables say of the hosts and the VMs.
 *
 * @param metrics those whose loads are packed
 * @param ratios the overcommit ratio of each metric whose sizes limit a host
 * @param sizesAreLoads whether there are no curves
 */
public record EstateTables(
    List<String> metrics,
    HostTable hosts,
    VmTable vms,
    Map<String, Double> ratios,
    boolean sizesAreLoads) {
  /** The types as the loads see them: where those are sizes, overcommit raises the capacities. */
  public List<HostType> types() {
    return hosts.typesFor(
        metrics,
        metrics.stream()
            .mapToDouble(metric -> sizesAreLoads ? ratios.getOrDefault(metric, 1.0) : 1)
            .toArray());
  }

  /** The most load of each metric that any host takes. */
  public double[] largest() {
    return new Estate(types(), List.of()).largest();
  }

  /** The metrics of which both the VMs' sizes and the hosts' capacities are known. */
  public List<String> sizedMetrics() {
    return hosts.metrics().stream()
        .filter(metric -> vms.metrics().contains(metric) || ratios.containsKey(metric))
        .toList();
  }

  /** The sizes of the VMs that have no curve. One with neither is left out. */
  public Map<String, double[]> sizesWithout(Set<String> withCurves) {
    Map<String, double[]> sizes = new LinkedHashMap<>();
    for (VmTable.Vm vm : vms.vms().values()) {
      if (!withCurves.contains(vm.series()) && (sizesAreLoads || hasASize(vm))) {
        sizes.put(vm.series(), metrics.stream().mapToDouble(metric -> load(vm, metric)).toArray());
      }
    }
    return sizes;
  }

  private boolean hasASize(VmTable.Vm vm) {
    return sizedMetrics().stream().anyMatch(metric -> !Double.isNaN(vms.size(vm.series(), metric)));
  }

  private double load(VmTable.Vm vm, String metric) {
    double size =
        sizesAreLoads ? vms.size(vm.series(), metric) : vms.sizeOrWhole(vm.series(), metric);
    if (Double.isNaN(size)) {
      throw vms.fault(
          vm,
          "%s has no curve, and no size of %s; give size.%s, as 0 if it needs none."
              .formatted(BadInputException.quote(vm.series()), metric, metric));
    }
    return size;
  }

  /** For each metric, the highest ratio of a host's provisioned sizes to its capacity. */
  public Map<String, Double> highestRatios(
      Map<String, double[]> provisioned, Estate estate, int[] hostOf) {
    Map<String, Double> highest = new LinkedHashMap<>();
    for (String metric : sizedMetrics()) {
      double[] sizes = Objects.requireNonNull(provisioned.get(metric));
      Map<Integer, Double> sums = new HashMap<>();
      for (int one = 0; one < hostOf.length; one++) {
        if (hostOf[one] != Estate.NONE && sizes[one] > 0) {
          sums.merge(hostOf[one], sizes[one], Double::sum);
        }
      }
      highest.put(
          metric,
          sums.entrySet().stream()
              .mapToDouble(
                  sum -> sum.getValue() / hosts.capacity(estate.typeOf(sum.getKey()), metric))
              .max()
              .orElse(0));
    }
    return highest;
  }

  /** The most that the sizes of a metric may add up to, on a host of each type. */
  double[] provisioningLimits(String metric, double ratio) {
    double[] limits = new double[hosts.types().size()];
    Arrays.setAll(limits, type -> hosts.capacity(type, metric) * ratio);
    return limits;
  }
}
