package myrmex.colony.placement;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;

/**
 * Looks for any placement, depth first. Its first descent is first-fit decreasing, and a search
 * that ends within its limit is a proof.
 */
final class Backtracking {
  enum Outcome {
    FOUND,
    IMPOSSIBLE,
    UNKNOWN
  }

  private final Site site;
  private final Occupancy now;
  private final int[] order;
  private final int[] types;
  private final boolean[] pinned;

  /** The hosts that pins name, and then the others in the order in which they were opened. */
  private final IntArrayList open = new IntArrayList();

  private final int pinnedHosts;
  private final int[] opened;
  private final List<IntArrayList> others;
  private long trials;
  private int deepest;

  /** Only the bundles of these series are placed. */
  Backtracking(Site site, IntStream series) {
    this.site = site;
    Estate estate = site.estate();
    now = new Occupancy(site, site.capacities());
    int[] bundleOf = site.bundles().bundleOf();
    pinned = new boolean[site.bundles().size()];
    List<Rules.Pin> pins = site.rules().of(Rules.Pin.class);
    pins.forEach(pin -> pinned[bundleOf[pin.series()]] = true);
    pins.stream().mapToInt(Rules.Pin::host).distinct().forEach(open::add);
    pinnedHosts = open.size();
    double[] difficulty = new double[pinned.length];
    Arrays.setAll(difficulty, bundle -> site.share(site.members(bundle)));
    for (Rules.Provisioning rule : site.rules().of(Rules.Provisioning.class)) {
      double most = Arrays.stream(rule.limits()).max().orElseThrow();
      Arrays.setAll(
          difficulty,
          bundle ->
              Math.max(difficulty[bundle], Site.provisioned(rule, site.members(bundle)) / most));
    }
    // A group that needs most of the hosts must not come to them when they are full.
    for (Rules.Limit rule : site.rules().of(Rules.Limit.class)) {
      double spread = (double) rule.members().length / rule.most() / site.hostCount();
      for (int one : rule.members()) {
        difficulty[bundleOf[one]] = Math.max(difficulty[bundleOf[one]], spread);
      }
    }
    order =
        series
            .map(one -> bundleOf[one])
            .distinct()
            .boxed()
            .sorted(
                Comparator.<Integer, Boolean>comparing(bundle -> !pinned[bundle])
                    .thenComparingDouble(bundle -> -difficulty[bundle]))
            .mapToInt(Integer::intValue)
            .toArray();
    types =
        site.types()
            .boxed()
            .sorted(Comparator.comparingDouble(type -> unitCost(estate.types().get(type))))
            .mapToInt(Integer::intValue)
            .toArray();
    opened = new int[estate.types().size()];
    others =
        IntStream.range(0, opened.length)
            .mapToObj(
                type ->
                    IntArrayList.toList(
                        estate
                            .hostsOf(type)
                            .filter(host -> !open.contains(host))
                            .limit(order.length)))
            .toList();
  }

  private double unitCost(HostType type) {
    return type.cost()
        / IntStream.range(0, type.capacity().length)
            .mapToDouble(metric -> type.capacity()[metric] / site.demands().capacity()[metric])
            .min()
            .orElseThrow();
  }

  /** It may try a bundle on a host so many times after its first dead end. */
  Outcome search(long mostTrials) {
    // At each depth, the next choice: a place among the open hosts, or after them one of the types.
    int[] choice = new int[order.length + 1];
    long limit = Long.MAX_VALUE;
    int depth = 0;
    while (depth < order.length) {
      if (trials > limit) {
        return Outcome.UNKNOWN;
      }
      if (choice[depth] < open.size() + types.length) {
        if (place(site.members(order[depth]), choice[depth]++)) {
          choice[++depth] = 0;
          deepest = Math.max(deepest, depth);
        }
      } else if (depth == 0 || pinned[order[depth - 1]]) {
        return Outcome.IMPOSSIBLE;
      } else {
        limit = Math.min(limit, trials + mostTrials);
        takeBack(site.members(order[--depth]));
      }
    }
    return Outcome.FOUND;
  }

  private boolean place(int[] members, int choice) {
    trials++;
    int type = choice < open.size() ? Estate.NONE : types[choice - open.size()];
    if (type != Estate.NONE && opened[type] == others.get(type).size()) {
      return false;
    }
    int host = type == Estate.NONE ? open.getInt(choice) : others.get(type).getInt(opened[type]);
    if (!now.admits(host, members)) {
      return false;
    }
    if (type != Estate.NONE) {
      open.add(host);
      opened[type]++;
    }
    now.move(host, members);
    return true;
  }

  private void takeBack(int[] members) {
    int host = now.hostOf(members[0]);
    now.move(Estate.NONE, members);
    if (open.size() > pinnedHosts && open.topInt() == host && now.isEmpty(host)) {
      open.popInt();
      opened[site.estate().typeOf(host)]--;
    }
  }

  int[] placement() {
    return now.placement();
  }

  /** The bundle that stopped the deepest descent of a search that found nothing. */
  int stuck() {
    return order[deepest];
  }

  long trials() {
    return trials;
  }

  /** The most bundles that were placed at once. */
  int deepest() {
    return deepest;
  }
}
