package myrmex.grid.discovery;

import it.unimi.dsi.fastutil.ints.Int2IntLinkedOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Setting;

/**
 * The other centres that each centre knows: those of the clusters next to its own, and a few random
 * ones far away. A link is known at both ends.
 */
final class RoutingTables {
  static final Setting NEAR_LINKS = Setting.count("near_links", 1, 100);
  static final Setting LONG_LINKS = Setting.count("long_links", 0, 100);

  private static final int WALK = 12;

  private final Network network;
  private final Clusters clusters;
  private final int nearLinks;
  private final int longLinks;
  private final RandomStream random;
  private final IntArrayList[] table;

  /** The long links that a centre has made itself. */
  private final IntArrayList[] far;

  RoutingTables(
      Network network, Clusters clusters, int nearLinks, int longLinks, RandomStream random) {
    this.network = network;
    this.clusters = clusters;
    this.nearLinks = nearLinks;
    this.longLinks = longLinks;
    this.random = random;
    table = new IntArrayList[network.overlay.nodes()];
    far = new IntArrayList[table.length];
    Arrays.setAll(table, node -> new IntArrayList());
    Arrays.setAll(far, node -> new IntArrayList());
  }

  IntList of(int centre) {
    return table[centre];
  }

  void reset(int node) {
    table[node].clear();
    far[node].clear();
  }

  /**
   * Each centre sends a heartbeat to those in its table, drops those that do not answer, and
   * refills it.
   */
  void maintain() {
    int[] centres =
        IntStream.range(0, table.length)
            .filter(node -> network.isPresent(node) && clusters.isCentre(node))
            .toArray();
    for (int centre : centres) {
      table[centre].removeIf(
          (int other) -> !(network.send(other) && table[other].contains(centre)));
      far[centre].retainAll(table[centre]);
    }
    Arrays.stream(centres).forEach(this::linkNear);
    Arrays.stream(centres).forEach(this::linkFar);
  }

  /**
   * Links to the clusters that share the most edges with its own, as its members report them, and
   * to one of each other class.
   */
  void linkNear(int centre) {
    int[] byClass = new int[clusters.classes()];
    int[] wanted = new int[byClass.length];
    Arrays.setAll(wanted, itsClass -> itsClass == clusters.classOf(centre) ? nearLinks : 1);
    for (int other : table[centre].toIntArray()) {
      byClass[clusters.classOf(other)] +=
          far[centre].contains(other) || far[other].contains(centre) ? 0 : 1;
    }
    if (IntStream.range(0, wanted.length)
        .allMatch(itsClass -> byClass[itsClass] >= wanted[itsClass])) {
      return;
    }
    for (int other : adjacentTo(centre)) {
      int itsClass = clusters.classOf(other);
      if (byClass[itsClass] < wanted[itsClass] && link(centre, other)) {
        byClass[itsClass]++;
      }
    }
  }

  private int[] adjacentTo(int centre) {
    Int2IntLinkedOpenHashMap shared = new Int2IntLinkedOpenHashMap();
    for (int member : clusters.membersOf(centre).toIntArray()) {
      for (int neighbour : network.presentNeighbours(member)) {
        shared.addTo(clusters.centreOf(neighbour), 1);
      }
    }
    shared.remove(Clusters.NONE);
    shared.remove(centre);
    int[] adjacent = shared.keySet().toIntArray();
    IntArrays.stableSort(adjacent, (one, other) -> shared.get(other) - shared.get(one));
    return adjacent;
  }

  /**
   * Adds long links. Each goes to the last centre of the same class on a random walk through the
   * tables.
   */
  private void linkFar(int centre) {
    for (int missing = longLinks - far[centre].size();
        missing > 0 && !table[centre].isEmpty();
        missing--) {
      int at = centre;
      int found = centre;
      for (int step = 0; step < WALK; step++) {
        at = table[at].getInt(random.nextInt(table[at].size()));
        network.send(at);
        found = clusters.classOf(at) == clusters.classOf(centre) ? at : found;
      }
      if (found != centre && link(centre, found)) {
        far[centre].add(found);
      }
    }
  }

  private boolean link(int centre, int other) {
    if (table[centre].contains(other) || !network.ask(centre, other) || !clusters.isCentre(other)) {
      return false;
    }
    table[centre].add(other);
    table[other].rem(centre);
    table[other].add(centre);
    return true;
  }
}
