package myrmex.grid.discovery;

import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Passes a query over every link: to the last level, or as an expanding ring to the first with an
 * answer.
 */
final class Flooding implements Protocol {
  static final Setting MOST_LEVELS = Setting.count("most_levels", 1, 1000);

  private final Network network;
  private final BreadthFirstSearch broadcast;
  private final int mostLevels;
  private final boolean ring;

  Flooding(Network network, Scenario scenario, boolean ring) {
    this.network = network;
    this.ring = ring;
    broadcast = new BreadthFirstSearch(network);
    mostLevels = scenario.count(MOST_LEVELS);
  }

  @Override
  public int find(Query query) {
    return broadcast.spread(
        query.origin(),
        mostLevels,
        ring,
        new BreadthFirstSearch.Relay() {
          @Override
          public void forward(int node) {
            Overlay overlay = network.overlay;
            for (int index = overlay.offset(node); index < overlay.offset(node + 1); index++) {
              if (network.isPresent(overlay.at(index))) {
                broadcast.pass(node, overlay.at(index));
              }
            }
          }

          @Override
          public boolean answer(int node) {
            return network.resources.meets(node, query) && network.send(query.origin());
          }
        });
  }

  @Override
  public int[] linksOf(int node) {
    return network.presentNeighbours(node);
  }
}
