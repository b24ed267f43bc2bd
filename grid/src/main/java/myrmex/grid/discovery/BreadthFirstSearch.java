package myrmex.grid.discovery;

import java.util.BitSet;

/**
 * Spreads a query level by level. Each node passes it on once, and not back to where it came from.
 */
final class BreadthFirstSearch {
  /** What one node does with the query. */
  interface Relay {
    /** Gives each node to which this one passes it to {@link BreadthFirstSearch#pass}. */
    void forward(int node);

    /** Whether the origin has had an answer through this node. */
    boolean answer(int node);
  }

  private final Network network;
  private final BitSet seen = new BitSet();
  private final int[] sender;

  BreadthFirstSearch(Network network) {
    this.network = network;
    sender = new int[network.overlay.nodes()];
  }

  /**
   * Returns the first level with an answer, or {@link Protocol#NOT_FOUND}.
   *
   * @param stops whether each level waits for the start to let it go on, which costs two messages
   *     for each of its nodes
   */
  int spread(int start, int mostLevels, boolean stops, Relay relay) {
    seen.clear();
    seen.set(start);
    sender[start] = start;
    int found = Protocol.NOT_FOUND;
    // A level is a bit set, since nodes are much faster to visit in the order of their numbers.
    BitSet level = (BitSet) seen.clone();
    for (int depth = 1;
        depth <= mostLevels && !level.isEmpty() && !(stops && found != Protocol.NOT_FOUND);
        depth++) {
      BitSet before = (BitSet) seen.clone();
      for (int node = level.nextSetBit(0); node >= 0; node = level.nextSetBit(node + 1)) {
        if (stops && node != start) {
          network.send(node);
        }
        relay.forward(node);
      }
      level = (BitSet) seen.clone();
      level.andNot(before);
      for (int node = level.nextSetBit(0); node >= 0; node = level.nextSetBit(node + 1)) {
        if (relay.answer(node)) {
          found = found == Protocol.NOT_FOUND ? depth : found;
        } else if (stops) {
          network.send(start);
        }
      }
    }
    return found;
  }

  /** From a node of the present level. */
  void pass(int node, int to) {
    if (to != sender[node] && network.send(to) && !seen.get(to)) {
      seen.set(to);
      sender[to] = node;
    }
  }
}
