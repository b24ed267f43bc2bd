package myrmex.grid.discovery;

import java.util.BitSet;

/**
 * Spreads a query level by level. Each node passes it on once, and not back to where it came from.
 */
final class Wave {
  /** What one node does with the query. */
  interface Relay {
    /** Gives each node to which this one passes it to {@link Wave#pass}. */
    void forward(int node);

    /** Whether the origin has had an answer through this node. */
    boolean answer(int node);
  }

  private final Network network;
  private final BitSet seen = new BitSet();
  private final int[] sender;

  Wave(Network network) {
    this.network = network;
    sender = new int[network.links.nodes()];
  }

  /**
   * Returns the first level with an answer, or {@link Finder#NOT_FOUND}.
   *
   * @param stops whether each level waits for the start's word to go on, which costs each of its
   *     nodes a report and that word
   */
  int spread(int start, int mostLevels, boolean stops, Relay relay) {
    seen.clear();
    seen.set(start);
    sender[start] = start;
    int found = Finder.NOT_FOUND;
    // A level is a set and not a list, since the nodes are far quicker to visit in the order of
    // their numbers.
    BitSet level = (BitSet) seen.clone();
    for (int depth = 1;
        depth <= mostLevels && !level.isEmpty() && !(stops && found != Finder.NOT_FOUND);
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
          found = found == Finder.NOT_FOUND ? depth : found;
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
