package myrmex.grid.discovery;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.grid.study.Setting;

/**
 * Each node's centre, and each centre's members. The two are stored apart, as on real nodes, so
 * after a departure they disagree until the next {@link #maintain}.
 */
final class Clusters {
  static final Setting SIZE = Setting.count("cluster_size", 1, 1000);
  static final int NONE = -1;
  private static final int MOST_ASKED = 16;

  private final Network network;
  private final int largest;
  private final int classes;
  private final int[] centreOf;
  private final IntArrayList[] members;

  /** With more than one class of quality, a cluster's nodes are all of one. */
  Clusters(Network network, int largest, int classes) {
    this.network = network;
    this.largest = largest;
    this.classes = classes;
    centreOf = new int[network.overlay.nodes()];
    Arrays.fill(centreOf, NONE);
    members = new IntArrayList[centreOf.length];
    Arrays.setAll(members, node -> new IntArrayList());
  }

  int centreOf(int node) {
    return centreOf[node];
  }

  boolean isCentre(int node) {
    return centreOf[node] == node;
  }

  /** A centre's index, itself included. */
  IntList membersOf(int centre) {
    return members[centre];
  }

  int classes() {
    return classes;
  }

  int classOf(int node) {
    return classOfQuality(network.resources.quality(node));
  }

  int classOfQuality(double quality) {
    return (int) (quality * classes);
  }

  /**
   * Clears the node's state. It fetches its neighbours' lists, to compute its clustering
   * coefficient.
   */
  void reset(int node) {
    centreOf[node] = NONE;
    members[node].clear();
    Arrays.stream(network.presentNeighbours(node)).forEach(neighbour -> network.send(node));
  }

  /** A member's heartbeat. Returns whether its centre answered, and knew it. */
  boolean confirm(int node) {
    int centre = centreOf[node];
    return centre == node
        || (centre != NONE && network.ask(node, centre) && members[centre].contains(node));
  }

  /**
   * Centres drop the members that sent no heartbeat. Nodes without a centre then join or create a
   * cluster, in order of falling clustering coefficient.
   */
  void maintain() {
    Overlay overlay = network.overlay;
    int[] present = IntStream.range(0, centreOf.length).filter(network::isPresent).toArray();
    int[] orphans = Arrays.stream(present).filter(node -> !confirm(node)).toArray();
    Arrays.stream(orphans).forEach(node -> centreOf[node] = NONE);
    Arrays.stream(present)
        .filter(this::isCentre)
        .forEach(
            centre ->
                members[centre].removeIf(
                    (int member) -> !network.isPresent(member) || centreOf[member] != centre));
    IntArrays.stableSort(
        orphans,
        (one, other) ->
            overlay.coefficient(one) != overlay.coefficient(other)
                ? Double.compare(overlay.coefficient(other), overlay.coefficient(one))
                : overlay.of(other).length - overlay.of(one).length);
    Arrays.stream(orphans).forEach(this::joinOrCreate);
  }

  /**
   * Joins the first cluster within two hops that has room, or else becomes a centre. Then it tells
   * its neighbours.
   */
  void joinOrCreate(int node) {
    int[] neighbours = network.presentNeighbours(node);
    IntSet asked = new IntOpenHashSet();
    centreOf[node] = NONE;
    boolean joined = joinOneOf(neighbours, node, asked);
    for (int i = 0; i < neighbours.length && !joined; i++) {
      joined =
          network.ask(node, neighbours[i])
              && joinOneOf(network.overlay.of(neighbours[i]), node, asked);
    }
    if (!joined) {
      centreOf[node] = node;
      members[node].add(node);
    }
    Arrays.stream(neighbours).forEach(network::send);
  }

  /**
   * Asks the centres of these nodes for a place, up to {@link #MOST_ASKED} in all. Finding them is
   * free, since each node has announced its centre to its neighbours.
   */
  private boolean joinOneOf(int[] near, int node, IntSet asked) {
    for (int other : near) {
      int centre = network.isPresent(other) ? centreOf[other] : NONE;
      if (centre != NONE
          && centre != node
          && classOf(other) == classOf(node)
          && asked.size() < MOST_ASKED
          && asked.add(centre)
          && network.ask(node, centre)
          && isCentre(centre)
          && (members[centre].size() < largest || members[centre].contains(node))) {
        centreOf[node] = centre;
        members[centre].rem(node);
        members[centre].add(node);
        return true;
      }
    }
    return false;
  }
}
