package myrmex.learning.advice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import myrmex.core.BadInputException;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ServerRanking;
import myrmex.learning.thermal.ThermalModel;
import org.jspecify.annotations.Nullable;

/**
 * A weight for every node. The lowest is used first.
 *
 * @param nodes in the order of use: by weight, and then by name
 * @param tiers of the learned servers. Nodes without a model are in one more.
 * @param undefined the telemetry's servers that the site's definitions lack, which get no weight
 */
public record Advice(Scheduler scheduler, List<Node> nodes, int tiers, List<String> undefined) {
  /** It exceeds any tier, so the order of the site's own weights is kept. */
  private static final long SITE_STEP = 1000;

  /**
   * One node.
   *
   * @param server null if the model does not have it
   */
  public record Node(SiteNode definition, @Nullable ServerModel server, int tier, long weight) {
    public String name() {
      return definition.name();
    }
  }

  /**
   * What to advise on.
   *
   * @param unlearned the telemetry's servers that the model leaves out
   * @param definitions the site's nodes; if empty, the telemetry's servers are the nodes
   */
  public record Site(
      Scheduler scheduler,
      ThermalModel model,
      List<String> unlearned,
      List<SiteNode> definitions) {}

  /**
   * Ranks the servers, and gives each tier a weight.
   *
   * @throws BadInputException if the scheduler would misread a name, or no name is defined
   */
  public static Advice of(Site site, double wattsPerDegree, int mostTiers) {
    List<ServerModel> learned = site.model.servers();
    List<String> names =
        Stream.concat(learned.stream().map(ServerModel::name), site.unlearned.stream()).toList();
    NodeNames.require(names, site.scheduler);
    List<SiteNode> definitions =
        site.definitions.isEmpty()
            ? names.stream().map(SiteNode::named).toList()
            : site.definitions;
    Set<String> defined = definitions.stream().map(SiteNode::name).collect(Collectors.toSet());
    List<ServerModel> servers =
        learned.stream().filter(one -> defined.contains(one.name())).toList();
    if (servers.isEmpty()) {
      throw new BadInputException(
          "--nodes defines none of the model's servers: it has names such as %s, and the model such as %s."
              .formatted(
                  BadInputException.quote(definitions.get(0).name()),
                  BadInputException.quote(names.get(0))));
    }
    int[] tiers = Tiers.of(ServerRanking.of(site.model, servers, wattsPerDegree), mostTiers);
    int lastTier = Arrays.stream(tiers).max().orElseThrow();
    Map<String, Integer> indices = new HashMap<>();
    servers.forEach(server -> indices.put(server.name(), indices.size()));
    long[] siteWeights =
        definitions.stream().mapToLong(SiteNode::weight).distinct().sorted().toArray();
    List<Node> nodes = new ArrayList<>();
    for (SiteNode definition : definitions) {
      Integer index = indices.get(definition.name());
      int tier = index == null ? lastTier + 1 : tiers[index];
      nodes.add(
          new Node(
              definition,
              index == null ? null : servers.get(index),
              tier,
              SITE_STEP * Arrays.binarySearch(siteWeights, definition.weight()) + tier));
    }
    nodes.sort(
        Comparator.comparingLong(Node::weight).thenComparing(Node::name, NodeNames.NATURAL_ORDER));
    return new Advice(
        site.scheduler,
        List.copyOf(nodes),
        lastTier,
        names.stream().filter(name -> !defined.contains(name)).toList());
  }

  /** The nodes that the model has, in the order of use. */
  public List<ServerModel> learned() {
    return nodes.stream().map(Node::server).filter(Objects::nonNull).toList();
  }

  /** The names of the others. */
  public List<String> unranked() {
    return nodes.stream().filter(node -> node.server == null).map(Node::name).toList();
  }

  /**
   * The number that the scheduler gets. PBS uses the highest priority first; all are over 0, so a
   * node that has none comes last.
   */
  public long setting(Node node) {
    return scheduler == Scheduler.SLURM ? node.weight : tiers + 2 - node.tier;
  }
}
