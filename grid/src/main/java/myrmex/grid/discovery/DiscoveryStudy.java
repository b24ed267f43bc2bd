package myrmex.grid.discovery;

import static myrmex.grid.discovery.DiscoveryMetric.MESSAGES;
import static myrmex.grid.discovery.DiscoveryMetric.MESSAGES_TO_FLOODING;
import static myrmex.grid.discovery.DiscoveryMetric.MESSAGES_WITH_FALLBACK;
import static myrmex.grid.discovery.DiscoveryMetric.SUCCESS;
import static myrmex.grid.discovery.DiscoveryMetric.SUCCESS_TO_FLOODING;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import myrmex.core.TypedNumber;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Hypothesis;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;
import myrmex.grid.study.Study;

/** Small-world clusters against flooding and random walks. */
public record DiscoveryStudy(Scenario scenario) implements Study {
  static final Setting NODES = Setting.count("nodes", 50, 200_000).list();
  static final Setting SKEW = Setting.number("skew", 0, 3).list();
  static final Setting CHURN = Setting.number("churn", 0, 0.5).list();
  static final Setting LINKS = Setting.count("links_per_node", 1, 10);
  static final Setting REWIRED = Setting.number("rewired_share", 0, 1);
  static final Setting HOLDERS = Setting.number("holders_per_kind", 1, 10_000);
  public static final List<Setting> SETTINGS =
      List.of(
          NODES,
          SKEW,
          CHURN,
          LINKS,
          REWIRED,
          HOLDERS,
          EventTrace.PERIODS,
          EventTrace.QUERIES,
          Flooding.MOST_LEVELS,
          RandomWalks.WALKERS,
          Clusters.SIZE,
          RoutingTables.NEAR_LINKS,
          RoutingTables.LONG_LINKS,
          SmallWorldClusters.QOS_CLASSES);

  private static final String SWC = "swc";

  @Override
  public List<Measurement> repeat(long seed) {
    List<Measurement> measurements = new ArrayList<>();
    for (double size : scenario.list(NODES)) {
      boolean first = size == scenario.number(NODES);
      for (Topology topology :
          first ? EnumSet.allOf(Topology.class) : EnumSet.of(Topology.SCALE_FREE)) {
        int nodes = (int) size;
        Overlay links =
            new Overlay(
                topology.generate(
                    nodes,
                    scenario.count(LINKS),
                    scenario.number(REWIRED),
                    new RandomStream(seed, topology.toString(), nodes)));
        for (double skew : scenario.list(SKEW)) {
          for (double churn : scenario.list(CHURN)) {
            if (first || (isLast(skew, SKEW) && isLast(churn, CHURN))) {
              for (Measurement run : compare(links, skew, churn, seed)) {
                Measurement sized = run.under(NODES, size).under("topology", topology.toString());
                measurements.add(sized.under(SKEW, skew).under(CHURN, churn));
              }
            }
          }
        }
      }
    }
    return measurements;
  }

  /**
   * The first size is run with every topology, skew and churn, and the others only with the last of
   * each.
   */
  private boolean isLast(double value, Setting setting) {
    return scenario.list(setting).indexOf(value) == scenario.list(setting).size() - 1;
  }

  private List<Measurement> compare(Overlay links, double skew, double churn, long seed) {
    int nodes = links.nodes();
    NodeResources resources =
        NodeResources.of(
            nodes,
            (int) Math.ceil(nodes / scenario.number(HOLDERS)),
            skew,
            new RandomStream(seed, "holdings", nodes));
    EventTrace events =
        EventTrace.of(scenario, resources, nodes, churn, new RandomStream(seed, "timeline", nodes));
    Map<String, Measurement> runs = new LinkedHashMap<>();
    for (Map.Entry<String, Function<Network, Protocol>> policy : protocols(seed).entrySet()) {
      Network network = new Network(links, resources);
      DiscoveryRun run = new DiscoveryRun(network, policy.getValue().apply(network));
      runs.put(
          policy.getKey(), run.run(policy.getKey(), events, new RandomStream(seed, "paths", 0)));
    }
    Measurement flooding = Objects.requireNonNull(runs.get("flooding"));
    double most = runs.values().stream().mapToDouble(run -> run.get(SUCCESS)).max().orElseThrow();
    return runs.values().stream()
        .map(
            run ->
                run.with(SUCCESS_TO_FLOODING, run.get(SUCCESS) / flooding.get(SUCCESS))
                    .with(MESSAGES_TO_FLOODING, run.get(MESSAGES) / flooding.get(MESSAGES))
                    .with(
                        MESSAGES_WITH_FALLBACK,
                        run.get(MESSAGES) + (most - run.get(SUCCESS)) * links.offset(nodes)))
        .toList();
  }

  Map<String, Function<Network, Protocol>> protocols(long seed) {
    int longLinks = scenario.count(RoutingTables.LONG_LINKS);
    Supplier<RandomStream> random = () -> new RandomStream(seed, "walks", 0);
    Map<String, Function<Network, Protocol>> protocols = new LinkedHashMap<>();
    protocols.put(
        SWC, network -> new SmallWorldClusters(network, scenario, longLinks, 1, random.get()));
    protocols.put(
        SWC + "-no-long-links",
        network -> new SmallWorldClusters(network, scenario, 0, 1, random.get()));
    protocols.put(
        SWC + "-qos",
        network ->
            new SmallWorldClusters(
                network,
                scenario,
                longLinks,
                scenario.count(SmallWorldClusters.QOS_CLASSES),
                random.get()));
    protocols.put("flooding", network -> new Flooding(network, scenario, false));
    protocols.put("expanding-ring", network -> new Flooding(network, scenario, true));
    protocols.put(
        "random-walks",
        network -> new RandomWalks(network, scenario.count(RandomWalks.WALKERS), random.get()));
    return protocols;
  }

  @Override
  public Hypothesis hypothesis() {
    return new Hypothesis(SWC, false, MESSAGES_WITH_FALLBACK, false);
  }

  @Override
  public boolean isTypical(Map<String, String> conditions) {
    return TypedNumber.format(scenario.number(NODES)).equals(conditions.get(NODES.name()));
  }
}
