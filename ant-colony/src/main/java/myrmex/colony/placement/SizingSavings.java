package myrmex.colony.placement;

import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.colony.Budget;
import myrmex.colony.estate.Bundles;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.NoPlacementException;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.colony.placement.RightSizing.Advice;
import myrmex.gpu.Device;

/**
 * The hosts that the provisioned sizes need, before and after {@link RightSizing}'s advice. They
 * differ from those of a placement by load.
 */
public record SizingSavings(int hostsBefore, int hostsAfter, double costBefore, double costAfter) {
  private static final Budget BUDGET = Budget.ofSteps(200_000, 2, 1, 4);

  /**
   * Packs both sets of sizes under the rules. Where a size is unknown, the VM's peak stands for it.
   * If the estate is too small for either set, both get as many hosts as they need.
   *
   * @param overcommit for each metric, the provisioned size that a unit of capacity may carry
   * @return empty if no placement keeps the rules, as when pinned sizes exceed their host
   */
  public static Optional<SizingSavings> of(
      List<RightSizing.Vm> vms,
      List<String> metrics,
      Estate estate,
      Rules rules,
      double[] overcommit)
      throws IOException, InterruptedException {
    Rules kept =
        new Rules(
            rules.all().stream().filter(rule -> !(rule instanceof Rules.Provisioning)).toList());
    Demands before = demands(vms, metrics, estate, kept, overcommit, Advice::size);
    Demands after = demands(vms, metrics, estate, kept, overcommit, Advice::advised);
    Optional<SizingSavings> within = compare(before, after, estate, kept);
    return within.isPresent() ? within : compare(before, after, Site.unlimited(estate), kept);
  }

  private static Optional<SizingSavings> compare(
      Demands before, Demands after, Estate estate, Rules rules)
      throws IOException, InterruptedException {
    Packer packer = new Packer().hosts(estate).rules(rules).budget(BUDGET).device(Device.CPU);
    try {
      Packing old = packer.pack(before);
      Packing advised = packer.pack(after);
      // The search's luck must not make smaller sizes look dearer.
      if (old.cost() < advised.cost() && after.overloadedSteps(old.hostOf(), estate) == 0) {
        advised = old;
      }
      return Optional.of(
          new SizingSavings(old.hosts(), advised.hosts(), old.cost(), advised.cost()));
    } catch (NoPlacementException e) {
      return Optional.empty();
    }
  }

  private static Demands demands(
      List<RightSizing.Vm> vms,
      List<String> metrics,
      Estate estate,
      Rules rules,
      double[] overcommit,
      ToDoubleFunction<Advice> size) {
    List<double[]> values =
        vms.stream()
            .map(
                vm ->
                    IntStream.range(0, metrics.size())
                        .mapToDouble(
                            metric -> {
                              Advice advice = vm.metrics().get(metric);
                              return Double.isNaN(advice.size())
                                  ? advice.peak()
                                  : size.applyAsDouble(advice) / overcommit[metric];
                            })
                        .toArray())
            .toList();
    for (int[] members : Bundles.of(rules, vms.size()).members()) {
      shrinkToAHost(Arrays.stream(members).mapToObj(values::get).toList(), estate);
    }
    return new Demands(
        vms.stream().map(RightSizing.Vm::series).toList(),
        metrics,
        estate.largest(),
        new long[1],
        values);
  }

  /** A bundle that is larger than any host gets all that the nearest type has of that metric. */
  private static void shrinkToAHost(List<double[]> bundle, Estate estate) {
    double[] total =
        IntStream.range(0, bundle.get(0).length)
            .mapToDouble(metric -> bundle.stream().mapToDouble(own -> own[metric]).sum())
            .toArray();
    double[] capacity =
        estate.types().stream()
            .filter(type -> type.count() > 0)
            .map(HostType::capacity)
            .max(Comparator.comparingDouble(own -> Reservation.coverage(own, total)))
            .orElseThrow();
    for (double[] own : bundle) {
      Arrays.setAll(
          own,
          metric ->
              total[metric] > capacity[metric]
                  ? own[metric] / total[metric] * capacity[metric]
                  : own[metric]);
    }
  }
}
