package myrmex.grid.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Scenarios;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiscoveryTest {
  private static final int NODES = 300;

  private static Scenario scenario(String... rows) {
    return Scenarios.of("discover", DiscoveryStudy.SETTINGS, rows);
  }

  private static int[][] graph(Topology topology, long seed) {
    return topology.generate(NODES, 3, 0.1, new RandomStream(seed, "test", 0));
  }

  /** Each node has a kind of its own. */
  private static Network network(int[][] graph) {
    return new Network(
        new Overlay(graph),
        new NodeResources(
            IntStream.range(0, graph.length).toArray(),
            IntStream.range(0, graph.length).mapToDouble(node -> node % 10 / 10.0).toArray()));
  }

  private static Protocol start(String policy, Network network) {
    Protocol protocol =
        Objects.requireNonNull(
                new DiscoveryStudy(scenario("most_levels,200")).protocols(1).get(policy))
            .apply(network);
    protocol.maintain();
    return protocol;
  }

  private static int[][] ring(int nodes) {
    return IntStream.range(0, nodes)
        .mapToObj(
            node ->
                IntStream.of(1, 2, nodes - 1, nodes - 2)
                    .map(step -> (node + step) % nodes)
                    .sorted()
                    .toArray())
        .toArray(int[][]::new);
  }

  @Test
  void theMeasuresOfARingLatticeAreTheKnownOnes() {
    Overlay links = new Overlay(ring(9));
    RandomStream random = new RandomStream(1, "test", 0);

    assertThat(links.meanCoefficient(random)).isEqualTo(0.5);
    assertThat(links.meanPathLength(random)).isEqualTo(1.5);
  }

  @Test
  void aFloodCrossesEveryLinkAndARingStopsAtTheAnswer() {
    Network flooded = network(ring(100));
    Network ringed = network(ring(100));

    assertThat(start("flooding", flooded).find(new Query(0, 5, 0))).isEqualTo(3);
    assertThat(start("expanding-ring", ringed).find(new Query(0, 5, 0))).isEqualTo(3);
    assertThat(flooded.messages())
        .as("all but the way back, and one answer")
        .isEqualTo(400 - 99 + 1);
    assertThat(ringed.messages()).isLessThan(60);
  }

  @Property(seed = "1", tries = 20)
  void eachNodeHasOneCentreWhichHasTheHighestCoefficientOfItsCluster(
      @ForAll Topology topology,
      @ForAll @IntRange(min = 1, max = 3) int classes,
      @ForAll long seed) {
    Network network = network(graph(topology, seed));
    Clusters clusters = new Clusters(network, 12, classes);

    clusters.maintain();

    for (int node = 0; node < NODES; node++) {
      int centre = clusters.centreOf(node);
      assertThat(clusters.membersOf(centre).toIntArray())
          .containsOnlyOnce(node, centre)
          .hasSizeLessThanOrEqualTo(12);
      assertThat(network.overlay.coefficient(centre))
          .isGreaterThanOrEqualTo(network.overlay.coefficient(node));
      assertThat(clusters.classOf(centre)).isEqualTo(clusters.classOf(node));
    }
  }

  /**
   * Two islands share a network. What one has is out of the other's reach, and its shape changes
   * nothing there.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "swc",
        "swc-no-long-links",
        "swc-qos",
        "flooding",
        "expanding-ring",
        "random-walks"
      })
  void aNodeActsOnlyOnWhatItCanLearnThroughItsLinks(String policy) {
    List<List<Boolean>> centres = new ArrayList<>();
    for (Topology far : Topology.values()) {
      Network network =
          network(
              Stream.concat(
                      Stream.of(graph(Topology.SMALL_WORLD, 1)),
                      Stream.of(graph(far, 2))
                          .map(links -> Arrays.stream(links).map(node -> node + NODES).toArray()))
                  .toArray(int[][]::new));
      Protocol protocol = start(policy, network);

      assertThat(
              IntStream.range(0, NODES)
                  .map(node -> protocol.find(new Query(node, NODES + node, 0))))
          .containsOnly(Protocol.NOT_FOUND);
      assertThat(IntStream.range(0, NODES).flatMap(node -> Arrays.stream(protocol.linksOf(node))))
          .allMatch(node -> node < NODES);
      centres.add(IntStream.range(0, NODES).mapToObj(protocol::isCentre).toList());
    }
    assertThat(centres.get(0)).isEqualTo(centres.get(1));
  }

  @Test
  void aCentresDepartureHidesItsMembersUntilUpkeepAndAStaleIndexFindsNothing() {
    Network network = network(graph(Topology.SMALL_WORLD, 1));
    SmallWorldClusters swc = (SmallWorldClusters) start("swc", network);
    int member =
        IntStream.range(100, NODES).filter(node -> !swc.isCentre(node)).findFirst().orElseThrow();
    Query query = new Query(0, member, 0);
    assertThat(swc.find(query)).isPositive();

    network.setPresent(swc.clusters.centreOf(member), false);
    assertThat(swc.find(query)).isEqualTo(Protocol.NOT_FOUND);
    swc.maintain();
    assertThat(swc.find(query)).isPositive();

    network.setPresent(member, false);
    assertThat(swc.find(query)).isEqualTo(Protocol.NOT_FOUND);
    network.setPresent(member, true);
    swc.join(member);
    assertThat(swc.find(query)).isPositive();
  }

  @Test
  void longLinksShortenThePathsOfALattice() {
    List<Integer> hops =
        Stream.of("swc", "swc-no-long-links")
            .map(policy -> start(policy, network(ring(1000))).find(new Query(0, 500, 0)))
            .toList();

    assertThat(3 * hops.get(0)).isPositive().isLessThan(hops.get(1));
  }

  @Property(seed = "2", tries = 30)
  void underHeavyChurnClustersStillWorkAndOnlyTheyNeedUpkeep(@ForAll long seed) {
    List<Measurement> runs =
        new DiscoveryStudy(
                scenario(
                    "nodes,120",
                    "skew,1",
                    "churn,0.5",
                    "queries,40",
                    "links_per_node,5",
                    "cluster_size," + (1 + Math.floorMod(seed, 20))))
            .repeat(seed);

    assertThat(runs)
        .hasSize(12)
        .allMatch(
            run ->
                run.policy().startsWith("swc")
                    ? run.get(DiscoveryMetric.UPKEEP_MESSAGES) > 0
                        && run.get(DiscoveryMetric.SUCCESS_TO_FLOODING) > 0.5
                    : run.get(DiscoveryMetric.UPKEEP_MESSAGES) == 0
                        && run.get(DiscoveryMetric.SUCCESS_TO_FLOODING) <= 1);
  }
}
