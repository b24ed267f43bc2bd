package myrmex.grid.discovery;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.grid.sim.Draws;
import myrmex.grid.sim.Simulation;
import myrmex.grid.study.Measurement;

/** One way to find resources, on one timeline. */
final class DiscoveryRun {
  private final Network network;
  private final Finder finder;
  private int asked;
  private int found;
  private long hops;
  private long forQueries;

  DiscoveryRun(Network network, Finder finder) {
    this.network = network;
    this.finder = finder;
  }

  /**
   * Loads and messages are for each query. The graph is that of the policy's links at the start.
   */
  Measurement play(String policy, Timeline timeline, Draws draws) {
    int nodes = network.links.nodes();
    finder.keepUp();
    Links graph =
        new Links(IntStream.range(0, nodes).mapToObj(finder::linksOf).toArray(int[][]::new));
    Simulation clock = new Simulation();
    IntStream.range(1, timeline.periods()).forEach(period -> clock.at(period, finder::keepUp));
    timeline.changes().forEach(change -> clock.at(change.time(), () -> apply(change)));
    timeline.queries().forEach(query -> clock.at(query.time(), () -> ask(query.query())));
    clock.runUntil(() -> false);
    int[] centres =
        IntStream.range(0, nodes)
            .filter(node -> network.isPresent(node) && finder.isCentre(node))
            .toArray();
    return Measurement.of(policy)
        .with("success", (double) found / asked)
        .with("messages", (double) network.messages() / asked)
        .with("upkeep_messages", (double) (network.messages() - forQueries) / asked)
        .with("hops", (double) hops / found)
        .with(
            "busiest_load",
            (double) IntStream.range(0, nodes).map(network::receivedBy).max().orElseThrow() / asked)
        .with(
            "centre_load",
            Arrays.stream(centres).map(network::receivedBy).average().orElse(Double.NaN) / asked)
        .with("centres", centres.length == 0 ? Double.NaN : centres.length)
        .with("clustering_coefficient", graph.meanCoefficient(draws))
        .with("path_length", graph.meanPathLength(draws));
  }

  private void apply(Timeline.Change change) {
    network.setPresent(change.node(), change.joins());
    if (change.joins()) {
      finder.join(change.node());
    }
  }

  /** A node that is away, or has the resource itself, does not ask. */
  private void ask(Query query) {
    if (!network.isPresent(query.origin()) || network.holdings.meets(query.origin(), query)) {
      return;
    }
    long before = network.messages();
    int taken = finder.find(query);
    forQueries += network.messages() - before;
    asked++;
    if (taken != Finder.NOT_FOUND) {
      found++;
      hops += taken;
    }
  }
}
