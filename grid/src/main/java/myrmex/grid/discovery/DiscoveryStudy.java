package myrmex.grid.discovery;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import myrmex.core.TypedNumber;
import myrmex.grid.sim.Draws;
import myrmex.grid.study.Measurement;
import myrmex.grid.study.Question;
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
          Timeline.PERIODS,
          Timeline.QUERIES,
          Flooding.MOST_LEVELS,
          RandomWalks.WALKERS,
          Clusters.SIZE,
          RoutingTables.NEAR_LINKS,
          RoutingTables.LONG_LINKS,
          SmallWorldClusters.QOS_CLASSES);
  private static final String WITH_FALLBACK = "messages_with_fallback";
  private static final String SWC = "swc";

  @Override
  public List<Measurement> repeat(long seed, Runnable progress) {
    List<Measurement> measurements = new ArrayList<>();
    for (double size : scenario.list(NODES)) {
      boolean first = size == scenario.number(NODES);
      for (Topology topology :
          first ? EnumSet.allOf(Topology.class) : EnumSet.of(Topology.SCALE_FREE)) {
        int nodes = (int) size;
        Links links =
            new Links(
                topology.generate(
                    nodes,
                    scenario.count(LINKS),
                    scenario.number(REWIRED),
                    new Draws(seed, topology.toString(), nodes)));
        for (double skew : scenario.list(SKEW)) {
          for (double churn : scenario.list(CHURN)) {
            if (first || (isLast(skew, SKEW) && isLast(churn, CHURN))) {
              compare(links, skew, churn, seed, progress)
                  .forEach(
                      run ->
                          measurements.add(
                              run.under(NODES.name(), size)
                                  .under("topology", topology.toString())
                                  .under(SKEW.name(), skew)
                                  .under(CHURN.name(), churn)));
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

  private List<Measurement> compare(
      Links links, double skew, double churn, long seed, Runnable progress) {
    int nodes = links.nodes();
    Holdings holdings =
        Holdings.of(
            nodes,
            (int) Math.ceil(nodes / scenario.number(HOLDERS)),
            skew,
            new Draws(seed, "holdings", nodes));
    Timeline timeline =
        Timeline.of(scenario, holdings, nodes, churn, new Draws(seed, "timeline", nodes));
    Map<String, Measurement> runs = new LinkedHashMap<>();
    finders(seed)
        .forEach(
            (policy, start) -> {
              progress.run();
              Network network = new Network(links, holdings);
              runs.put(
                  policy,
                  new DiscoveryRun(network, start.apply(network))
                      .play(policy, timeline, new Draws(seed, "paths", 0)));
            });
    Measurement flooding = Objects.requireNonNull(runs.get("flooding"));
    double most = runs.values().stream().mapToDouble(run -> run.get("success")).max().orElseThrow();
    return runs.values().stream()
        .map(
            run ->
                run.with("success_to_flooding", run.get("success") / flooding.get("success"))
                    .with("messages_to_flooding", run.get("messages") / flooding.get("messages"))
                    // A query that another policy answers and this one does not costs a flood of
                    // every link.
                    .with(
                        WITH_FALLBACK,
                        run.get("messages")
                            + (most - run.get("success")) * links.firstPlace(nodes)))
        .toList();
  }

  Map<String, Function<Network, Finder>> finders(long seed) {
    int longLinks = scenario.count(RoutingTables.LONG_LINKS);
    Supplier<Draws> draws = () -> new Draws(seed, "walks", 0);
    Map<String, Function<Network, Finder>> finders = new LinkedHashMap<>();
    finders.put(
        SWC, network -> new SmallWorldClusters(network, scenario, longLinks, 1, draws.get()));
    finders.put(
        SWC + "-no-long-links",
        network -> new SmallWorldClusters(network, scenario, 0, 1, draws.get()));
    finders.put(
        SWC + "-qos",
        network ->
            new SmallWorldClusters(
                network,
                scenario,
                longLinks,
                scenario.count(SmallWorldClusters.QOS_CLASSES),
                draws.get()));
    finders.put("flooding", network -> new Flooding(network, scenario, false));
    finders.put("expanding-ring", network -> new Flooding(network, scenario, true));
    finders.put("random-walks", network -> new RandomWalks(network, scenario, draws.get()));
    return finders;
  }

  @Override
  public Question question() {
    return new Question(SWC, false, WITH_FALLBACK, false);
  }

  @Override
  public boolean isTypical(Map<String, String> conditions) {
    return TypedNumber.format(scenario.number(NODES)).equals(conditions.get(NODES.name()));
  }
}
