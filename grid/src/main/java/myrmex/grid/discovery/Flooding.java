package myrmex.grid.discovery;

import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Passes a query over every link: to the last level, or as an expanding ring to the first with an
 * answer.
 */
final class Flooding implements Finder {
  static final Setting MOST_LEVELS = Setting.count("most_levels", 1, 1000);

  private final Network network;
  private final Wave wave;
  private final int mostLevels;
  private final boolean ring;

  Flooding(Network network, Scenario scenario, boolean ring) {
    this.network = network;
    this.ring = ring;
    wave = new Wave(network);
    mostLevels = scenario.count(MOST_LEVELS);
  }

  @Override
  public int find(Query query) {
    return wave.spread(
        query.origin(),
        mostLevels,
        ring,
        new Wave.Relay() {
          @Override
          public void forward(int node) {
            Links links = network.links;
            for (int place = links.firstPlace(node); place < links.firstPlace(node + 1); place++) {
              if (network.isPresent(links.at(place))) {
                wave.pass(node, links.at(place));
              }
            }
          }

          @Override
          public boolean answer(int node) {
            return network.holdings.meets(node, query) && network.send(query.origin());
          }
        });
  }

  @Override
  public int[] linksOf(int node) {
    return network.presentNeighbours(node);
  }
}
