package myrmex.grid.discovery;

import java.util.Arrays;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Which nodes are present, and the messages that they have had. A node sees at no cost whether a
 * neighbour is there. Of any other it learns only by {@link #send}.
 */
final class Network {
  final Overlay overlay;
  final NodeResources resources;
  private final boolean[] absent;
  private final int[] received;
  private final int[][] presentNeighbours;
  private long messages;

  Network(Overlay overlay, NodeResources resources) {
    this.overlay = overlay;
    this.resources = resources;
    absent = new boolean[overlay.nodes()];
    received = new int[overlay.nodes()];
    presentNeighbours = new int[overlay.nodes()][];
    Arrays.setAll(presentNeighbours, overlay::of);
  }

  boolean isPresent(int node) {
    return !absent[node];
  }

  void setPresent(int node, boolean present) {
    absent[node] = !present;
    for (int neighbour : overlay.of(node)) {
      presentNeighbours[neighbour] = withOrWithout(presentNeighbours[neighbour], node, present);
    }
  }

  private static int[] withOrWithout(int[] nodes, int node, boolean with) {
    return with ? ArrayUtils.add(nodes, node) : ArrayUtils.removeElement(nodes, node);
  }

  /** Counts a message, and returns whether it arrived. */
  boolean send(int to) {
    messages++;
    if (absent[to]) {
      return false;
    }
    received[to]++;
    return true;
  }

  /** A message and its answer; false if none came. */
  boolean ask(int from, int to) {
    return send(to) && send(from);
  }

  long messages() {
    return messages;
  }

  int receivedBy(int node) {
    return received[node];
  }

  /** The array must not be changed. */
  int[] presentNeighbours(int node) {
    return presentNeighbours[node];
  }
}
