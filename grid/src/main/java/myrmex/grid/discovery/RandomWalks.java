package myrmex.grid.discovery;

import java.util.Arrays;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Setting;

/**
 * Walkers that avoid stepping back, and now and then ask the origin whether to go on. Together they
 * take at most as many steps as there are nodes.
 */
record RandomWalks(Network network, int walkers, RandomStream random) implements Protocol {
  static final Setting WALKERS = Setting.count("walkers", 1, 1000);

  private static final int STEPS_BETWEEN_ASKING = 16;

  @Override
  public int find(Query query) {
    int[] at = new int[walkers];
    Arrays.fill(at, query.origin());
    int[] before = at.clone();
    int found = NOT_FOUND;
    for (int step = 1; step <= Math.max(1, network.overlay.nodes() / walkers); step++) {
      for (int walker = 0; walker < walkers; walker++) {
        int next = stepFrom(at[walker], before[walker]);
        before[walker] = at[walker];
        at[walker] = next;
        if (next != before[walker]
            && network.send(next)
            && network.resources.meets(next, query)
            && found == NOT_FOUND) {
          network.send(query.origin());
          found = step;
        }
      }
      if (step % STEPS_BETWEEN_ASKING == 0) {
        Arrays.stream(at).forEach(node -> network.ask(node, query.origin()));
        if (found != NOT_FOUND) {
          break;
        }
      }
    }
    return found;
  }

  /** It goes back only from a dead end, and stays if it has no neighbour. */
  private int stepFrom(int node, int before) {
    int[] neighbours = network.presentNeighbours(node);
    int next = neighbours.length == 0 ? node : before;
    while (neighbours.length > 0
        && next == before
        && (neighbours.length > 1 || neighbours[0] != before)) {
      next = neighbours[random.nextInt(neighbours.length)];
    }
    return next;
  }

  @Override
  public int[] linksOf(int node) {
    return network.presentNeighbours(node);
  }
}
