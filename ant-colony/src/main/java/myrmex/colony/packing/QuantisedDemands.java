package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.ObjectOpenCustomHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.gpu.packing.Weights;

/**
 * Demands as the kernel takes them: whole numbers that are rounded up, with the largest bundles and
 * the most crowded dimensions first. The kernel's series are these bundles.
 *
 * @param members the series of each bundle
 * @param placeOf the bundle of each series
 */
record QuantisedDemands(Weights weights, List<int[]> members, int[] placeOf) {
  /** A dimension is compared with so many of the most crowded, to see if one implies it. */
  private static final int DIMENSIONS_COMPARED = 256;

  static QuantisedDemands of(BundledDemands demands, Rules rules) {
    double[] total = demands.total();
    int[] ranked = descendingOrder(total);
    int[] original = descendingOrder(sizes(demands, total, ranked));
    List<int[]> members =
        Arrays.stream(original).mapToObj(demands.bundles().members()::get).toList();
    int[] placeOf = new int[demands.bundles().bundleOf().length];
    for (int place = 0; place < original.length; place++) {
      for (int one : members.get(place)) {
        placeOf[one] = place;
      }
    }

    Scale[] scaleOf = new Scale[total.length];
    int[] starts = demands.metricStarts();
    for (int metric = 0; metric + 1 < starts.length; metric++) {
      int from = starts[metric];
      int to = starts[metric + 1];
      Arrays.fill(
          scaleOf, from, to, new Scale(demands.capacitiesIn(from), demands.rows(), from, to));
    }
    int[] kept = binding(demands, total, ranked);
    // Equal rows are stored once, so that replicas take no room in the cache.
    ObjectOpenCustomHashSet<int[]> distinct =
        new ObjectOpenCustomHashSet<>(IntArrays.HASH_STRATEGY);
    List<int[]> rows = new ArrayList<>();
    for (int bundle : original) {
      double[] own = demands.rows().get(bundle);
      int[] row = new int[kept.length];
      for (int d = 0; d < row.length; d++) {
        row[d] = scaleOf[kept[d]].ofAmount(own[kept[d]]);
      }
      rows.add(distinct.addOrGet(row));
    }
    List<int[]> capacities =
        demands.capacities().stream()
            .map(own -> Arrays.stream(kept).map(d -> scaleOf[d].ofCapacity(own[d])).toArray())
            .toList();

    List<Rules.Limit> limits =
        rules.of(Rules.Limit.class).stream()
            .filter(limit -> limit.members().length > limit.most())
            .toList();
    List<IntArrayList> limitsOf = Stream.generate(IntArrayList::new).limit(rows.size()).toList();
    for (int limit = 0; limit < limits.size(); limit++) {
      for (int one : limits.get(limit).members()) {
        limitsOf.get(placeOf[one]).add(limit);
      }
    }
    return new QuantisedDemands(
        new Weights(
            rows,
            capacities,
            limitsOf.stream().map(IntArrayList::toIntArray).toList(),
            limits.stream().mapToInt(Rules.Limit::most).toArray()),
        members,
        placeOf);
  }

  /**
   * A bundle's size is what it needs where the hosts are crowded. Checkpoints list the bundles by
   * this size, so a change to any bit of it is a change of their format.
   */
  private static double[] sizes(BundledDemands demands, double[] total, int[] ranked) {
    double[] largest = demands.largest();
    int[] crowded = Arrays.stream(ranked).filter(d -> total[d] > 1 || d == ranked[0]).toArray();
    double[] unit =
        Arrays.stream(crowded).mapToDouble(d -> Scale.decimalUnit(largest[d])).toArray();
    int[] capacity = new int[crowded.length];
    Arrays.setAll(capacity, d -> (int) Math.floor(largest[crowded[d]] * unit[d] + 1e-7));
    double[] crowding =
        Arrays.stream(crowded)
            .mapToDouble(d -> StrictMath.pow(total[d] / Math.max(1, total[ranked[0]]), 32))
            .toArray();
    return demands.rows().stream()
        .mapToDouble(
            own ->
                IntStream.range(0, crowded.length)
                    .mapToDouble(
                        d ->
                            crowding[d]
                                * Math.min(capacity[d], Scale.up(own[crowded[d]], unit[d]))
                                / capacity[d])
                    .sum())
        .toArray();
  }

  /**
   * Leaves out each dimension in which all rows together fit the smallest host, and each that
   * another implies: no row needs more in it, and no type has less.
   */
  private static int[] binding(BundledDemands demands, double[] total, int[] ranked) {
    double[] largest = demands.largest();
    IntArrayList kept = IntArrayList.of(ranked[0]);
    for (int rank = 1; rank < ranked.length; rank++) {
      int d = ranked[rank];
      boolean binds =
          total[d] > Arrays.stream(demands.capacitiesIn(d)).min().orElseThrow() / largest[d];
      for (int other = 0; binds && other < Math.min(kept.size(), DIMENSIONS_COMPARED); other++) {
        binds =
            exceeds(demands.capacities(), kept.getInt(other), d)
                || exceeds(demands.rows(), d, kept.getInt(other));
      }
      if (binds) {
        kept.add(d);
      }
    }
    return kept.toIntArray();
  }

  private static boolean exceeds(List<double[]> rows, int dimension, int other) {
    for (double[] row : rows) {
      if (row[dimension] > row[other]) {
        return true;
      }
    }
    return false;
  }

  /** The indices of the values, from the largest; ties keep their order. */
  static int[] descendingOrder(double[] values) {
    int[] places = IntStream.range(0, values.length).toArray();
    IntArrays.stableSort(places, (one, other) -> Double.compare(values[other], values[one]));
    return places;
  }

  /** The host to which each bundle is pinned, or {@link Estate#NONE}. */
  int[] pins(Rules rules) {
    int[] pinnedTo = new int[members.size()];
    Arrays.fill(pinnedTo, Estate.NONE);
    rules.of(Rules.Pin.class).forEach(pin -> pinnedTo[placeOf[pin.series()]] = pin.host());
    return pinnedTo;
  }

  /** Each bundle takes the value of its first series. */
  int[] toKernelOrder(int[] bySeries) {
    return members.stream().mapToInt(bundle -> bySeries[bundle[0]]).toArray();
  }

  int[] toOriginalOrder(int[] byBundle) {
    return Arrays.stream(placeOf).map(place -> byBundle[place]).toArray();
  }
}
