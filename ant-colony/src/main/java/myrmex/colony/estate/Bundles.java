package myrmex.colony.estate;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The series that move as one, since rules keep them together. Any other series is a bundle of its
 * own. Bundles are numbered in the order of their first series.
 */
public record Bundles(List<int[]> members, int[] bundleOf) implements Serializable {
  public static Bundles of(Rules rules, int series) {
    int[] parent = IntStream.range(0, series).toArray();
    for (Rules.Together rule : rules.of(Rules.Together.class)) {
      for (int one : rule.members()) {
        int own = root(parent, one);
        int other = root(parent, rule.members()[0]);
        parent[Math.max(own, other)] = Math.min(own, other);
      }
    }
    List<int[]> members =
        IntStream.range(0, series)
            .boxed()
            .collect(
                Collectors.groupingBy(one -> root(parent, one), TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(bundle -> bundle.stream().mapToInt(Integer::intValue).toArray())
            .toList();
    int[] bundleOf = new int[series];
    for (int bundle = 0; bundle < members.size(); bundle++) {
      for (int one : members.get(bundle)) {
        bundleOf[one] = bundle;
      }
    }
    return new Bundles(members, bundleOf);
  }

  private static int root(int[] parent, int one) {
    int root = one;
    while (parent[root] != root) {
      root = parent[root];
    }
    return root;
  }

  public int size() {
    return members.size();
  }

  /** Each bundle takes the value of its first series. */
  public int[] byBundle(int[] bySeries) {
    return members.stream().mapToInt(bundle -> bySeries[bundle[0]]).toArray();
  }

  public int[] bySeries(int[] byBundle) {
    return Arrays.stream(bundleOf).map(bundle -> byBundle[bundle]).toArray();
  }
}
