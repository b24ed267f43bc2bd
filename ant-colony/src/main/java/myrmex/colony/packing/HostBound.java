package myrmex.colony.packing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;

/** Finds what the hosts of any placement must have between them, from the original values. */
final class HostBound {
  private static final int DIMENSIONS_TRIED = 64;
  private static final int FINEST_PART = 20;
  private static final int LARGEST_COMPARED = 200;
  private static final int TYPE_SETS_TRIED = 16;
  private static final int SIZES_TRIED = 4;

  /** A load that passes the check is under this share of its capacity. */
  private static final double FULL = 1 + 1.5 * Demands.ROUNDING;

  private final BundledDemands demands;
  private final int types;

  /** Of needs that the types meet alike, only the largest matters. */
  private final Map<List<Double>, Double> needs = new LinkedHashMap<>();

  private HostBound(BundledDemands demands) {
    this.demands = demands;
    types = demands.capacities().size();
  }

  static Relaxation of(BundledDemands demands, Estate estate, Rules rules) {
    HostBound bound = new HostBound(demands);
    bound.addCapacities(estate);
    double[] each = new double[bound.types];
    Arrays.fill(each, 1);
    bound.add(each, bound.clique());
    for (Rules.Limit limit : rules.of(Rules.Limit.class)) {
      bound.add(
          limit.most() > 0 ? each : new double[each.length],
          Math.ceil(limit.members().length / Math.max(1.0, limit.most())));
    }
    int[] pinned = rules.of(Rules.Pin.class).stream().mapToInt(Rules.Pin::host).toArray();
    return new Relaxation(
        bound.needs.entrySet().stream()
            .map(
                need ->
                    new Relaxation.Need(
                        need.getKey().stream().mapToDouble(Double::doubleValue).toArray(),
                        need.getValue()))
            .toList(),
        HostNumbers.mix(HostNumbers.used(pinned), estate),
        estate.types().stream()
            .mapToInt(type -> Math.min(type.count(), demands.rows().size()))
            .toArray());
  }

  private void add(double[] perHost, double total) {
    if (total > 0) {
      needs.merge(Arrays.stream(perHost).boxed().toList(), total, Math::max);
    }
  }

  /** The bundles that fit only some types need enough of those. */
  private void addCapacities(Estate estate) {
    Map<BitSet, List<double[]>> byFit = new LinkedHashMap<>();
    double[] nothing = new double[demands.dimensions()];
    BitSet all = new BitSet();
    for (double[] row : demands.rows()) {
      BitSet fit = new BitSet();
      for (int type = 0; type < types; type++) {
        fit.set(type, estate.types().get(type).count() > 0 && fit(row, nothing, type));
      }
      byFit.computeIfAbsent(fit, unused -> new ArrayList<>()).add(row);
      all.or(fit);
    }
    byFit.putIfAbsent(all, List.of());
    List<BitSet> sets =
        byFit.keySet().stream()
            .sorted(Comparator.comparingInt(set -> set.equals(all) ? -1 : set.cardinality()))
            .limit(TYPE_SETS_TRIED)
            .toList();
    for (BitSet set : sets) {
      List<double[]> rows = new ArrayList<>();
      byFit.forEach(
          (fit, own) -> {
            if (fit.stream().allMatch(set::get)) {
              rows.addAll(own);
            }
          });
      add(IntStream.range(0, types).mapToDouble(type -> set.get(type) ? 1 : 0).toArray(), 1);
      addCrowded(rows, set, DIMENSIONS_TRIED / (sets.size() * Math.min(types, SIZES_TRIED)));
    }
  }

  /** The most crowded dimension of each metric, and so many of all. */
  private void addCrowded(List<double[]> rows, BitSet set, int tried) {
    double[] total =
        new BundledDemands(demands.bundles(), rows, demands.capacities(), demands.metricStarts())
            .total();
    int[] ranked = QuantisedDemands.descendingOrder(total);
    BitSet metrics = new BitSet();
    for (int rank = 0; rank < ranked.length; rank++) {
      int d = ranked[rank];
      int found = Arrays.binarySearch(demands.metricStarts(), d);
      int metric = found < 0 ? -found - 2 : found;
      if (rank < tried || !metrics.get(metric)) {
        metrics.set(metric);
        double[] capacities = demands.capacitiesIn(d);
        Arrays.setAll(capacities, type -> set.get(type) ? capacities[type] * FULL : 0);
        addDimension(rows.stream().mapToDouble(row -> row[d]).toArray(), capacities);
      }
    }
  }

  /**
   * The sum of the amounts, and of two families of dual feasible functions. One counts whole parts
   * of just over 1 / (k + 1) of a host. The other gives a host to each amount that leaves less than
   * e of it, and nothing to those below e.
   */
  private void addDimension(double[] amounts, double[] capacities) {
    add(capacities, sum(amounts, amount -> amount));
    double[] sizes =
        Arrays.stream(capacities).filter(size -> size > 0).distinct().sorted().toArray();
    for (int k = 1; k <= FINEST_PART && sizes.length > 0; k++) {
      for (int tried = 0; tried < Math.min(sizes.length, SIZES_TRIED); tried++) {
        double part = sizes[sizes.length - 1 - tried] * (1 + Demands.ROUNDING / 2) / (k + 1);
        DoubleUnaryOperator parts = amount -> Math.floor(amount / part);
        add(Arrays.stream(capacities).map(parts).toArray(), sum(amounts, parts));
      }
      double largest = sizes[sizes.length - 1];
      double small = largest * 0.5 * k / FINEST_PART;
      add(
          Arrays.stream(capacities).map(size -> size > largest - small ? largest : size).toArray(),
          sum(amounts, amount -> amount > largest - small ? largest : amount < small ? 0 : amount));
    }
  }

  private static double sum(double[] amounts, DoubleUnaryOperator function) {
    double sum = 0;
    for (double amount : amounts) {
      sum += function.applyAsDouble(amount);
    }
    return sum;
  }

  /** Of the bundles with the highest peaks, a set in which no two can share a host. */
  private int clique() {
    List<double[]> clique = new ArrayList<>();
    int[] ranked = QuantisedDemands.descendingOrder(demands.peakShares());
    for (int rank = 0; rank < Math.min(ranked.length, LARGEST_COMPARED); rank++) {
      double[] own = demands.rows().get(ranked[rank]);
      if (clique.stream().noneMatch(other -> fitSomeType(own, other))) {
        clique.add(own);
      }
    }
    return clique.size();
  }

  private boolean fitSomeType(double[] one, double[] other) {
    for (int type = 0; type < types; type++) {
      if (fit(one, other, type)) {
        return true;
      }
    }
    return false;
  }

  private boolean fit(double[] one, double[] other, int type) {
    double[] capacity = demands.capacities().get(type);
    for (int d = 0; d < one.length; d++) {
      if (one[d] + other[d] > capacity[d] * FULL) {
        return false;
      }
    }
    return true;
  }
}
