package myrmex.grid.discovery;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import myrmex.core.event.Simulation;
import myrmex.grid.study.Measurement;

/** Simulates one protocol on one trace of events. */
final class DiscoveryRun {
  private final Network network;
  private final Protocol protocol;
  private int asked;
  private int found;
  private long hops;
  private long forQueries;

  DiscoveryRun(Network network, Protocol protocol) {
    this.network = network;
    this.protocol = protocol;
  }

  /** The graph's measures are those of the protocol's links at the start. */
  Measurement run(String policy, EventTrace events, RandomStream random) {
    int nodes = network.overlay.nodes();
    protocol.maintain();
    Overlay graph =
        new Overlay(IntStream.range(0, nodes).mapToObj(protocol::linksOf).toArray(int[][]::new));
    Simulation clock = new Simulation();
    IntStream.range(1, events.periods()).forEach(period -> clock.at(period, protocol::maintain));
    events.changes().forEach(change -> clock.at(change.time(), () -> apply(change)));
    events.queries().forEach(query -> clock.at(query.time(), () -> ask(query.query())));
    clock.runUntil(() -> false);
    int[] centres =
        IntStream.range(0, nodes)
            .filter(node -> network.isPresent(node) && protocol.isCentre(node))
            .toArray();
    return Measurement.of(policy)
        .with(DiscoveryMetric.SUCCESS, (double) found / asked)
        .with(DiscoveryMetric.MESSAGES, (double) network.messages() / asked)
        .with(DiscoveryMetric.UPKEEP_MESSAGES, (double) (network.messages() - forQueries) / asked)
        .with(DiscoveryMetric.HOPS, (double) hops / found)
        .with(
            DiscoveryMetric.BUSIEST_LOAD,
            (double) IntStream.range(0, nodes).map(network::receivedBy).max().orElseThrow() / asked)
        .with(
            DiscoveryMetric.CENTRE_LOAD,
            Arrays.stream(centres).map(network::receivedBy).average().orElse(Double.NaN) / asked)
        .with(DiscoveryMetric.CENTRES, centres.length == 0 ? Double.NaN : centres.length)
        .with(DiscoveryMetric.CLUSTERING_COEFFICIENT, graph.meanCoefficient(random))
        .with(DiscoveryMetric.PATH_LENGTH, graph.meanPathLength(random));
  }

  private void apply(EventTrace.Change change) {
    network.setPresent(change.node(), change.joins());
    if (change.joins()) {
      protocol.join(change.node());
    }
  }

  /** A node that is away, or has the resource itself, does not ask. */
  private void ask(Query query) {
    if (!network.isPresent(query.origin()) || network.resources.meets(query.origin(), query)) {
      return;
    }
    long before = network.messages();
    int taken = protocol.find(query);
    forQueries += network.messages() - before;
    asked++;
    if (taken != Protocol.NOT_FOUND) {
      found++;
      hops += taken;
    }
  }
}
