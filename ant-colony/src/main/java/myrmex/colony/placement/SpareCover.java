package myrmex.colony.placement;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import org.jspecify.annotations.Nullable;

/**
 * The cheapest empty hosts of which each used host fits N: a set multicover, by branch and bound.
 */
final class SpareCover {
  /** After so many, the cheapest cover so far is taken. */
  private static final int MOST_BRANCHES = 50_000;

  private final Estate estate;
  private final int losses;

  /** For each used host, the types that can take over from it, from the cheapest. */
  private final List<List<Integer>> needs;

  private final List<int[]> empty;
  private final int[] taken;
  private final Set<List<Integer>> seen = new HashSet<>();
  private int @Nullable [] best;
  private double bestCost = Double.POSITIVE_INFINITY;

  private SpareCover(
      Site site, int[] hostOf, int losses, BiFunction<Integer, int[], double[]> peaksOf) {
    estate = site.estate();
    this.losses = losses;
    Map<Integer, List<Integer>> used =
        IntStream.range(0, hostOf.length)
            .boxed()
            .collect(Collectors.groupingBy(one -> hostOf[one]));
    needs =
        used.entrySet().stream()
            .map(host -> typesFor(site, host.getKey(), host.getValue(), peaksOf))
            .distinct()
            .sorted(Comparator.comparingInt(List::size))
            .toList();
    taken = new int[estate.types().size()];
    empty =
        IntStream.range(0, taken.length)
            .mapToObj(
                type ->
                    estate
                        .hostsOf(type)
                        .filter(host -> !used.containsKey(host))
                        .limit(losses)
                        .toArray())
            .toList();
  }

  /** The peaks are those of a host with its series. */
  static Optional<int[]> cheapest(
      Site site, int[] hostOf, int losses, BiFunction<Integer, int[], double[]> peaksOf) {
    SpareCover cover = new SpareCover(site, hostOf, losses, peaksOf);
    if (cover.needs.stream()
        .allMatch(
            need -> need.stream().mapToInt(type -> cover.empty.get(type).length).sum() >= losses)) {
      cover.extend(0);
    }
    return Optional.ofNullable(cover.best);
  }

  /** A spare need not carry more than the host that it replaces could. */
  private List<Integer> typesFor(
      Site site, int host, List<Integer> residents, BiFunction<Integer, int[], double[]> peaksOf) {
    int[] series = residents.stream().mapToInt(Integer::intValue).toArray();
    double[] peaks = peaksOf.apply(host, series);
    Arrays.setAll(peaks, metric -> Math.min(peaks[metric], estate.capacityOf(host)[metric]));
    List<Rules.Provisioning> provisioning = site.rules().of(Rules.Provisioning.class);
    return site.types()
        .filter(type -> site.holds(type, peaks, series, provisioning))
        .boxed()
        .sorted(Comparator.comparingDouble(type -> estate.types().get(type).cost()))
        .toList();
  }

  private void extend(double cost) {
    if (!seen.add(Arrays.stream(taken).boxed().toList())) {
      return;
    }
    for (List<Integer> need : needs) {
      int missing = losses - need.stream().mapToInt(type -> taken[type]).sum();
      if (missing > 0) {
        for (int type : need) {
          double price = estate.types().get(type).cost();
          if (taken[type] < empty.get(type).length
              && cost + price < bestCost
              && cost + missing * estate.types().get(need.get(0)).cost() < bestCost
              && (best == null || seen.size() < MOST_BRANCHES)) {
            taken[type]++;
            extend(cost + price);
            taken[type]--;
          }
        }
        return;
      }
    }
    bestCost = cost;
    best =
        IntStream.range(0, taken.length)
            .flatMap(type -> Arrays.stream(empty.get(type), 0, taken[type]))
            .sorted()
            .toArray();
  }
}
