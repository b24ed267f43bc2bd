package myrmex.grid.discovery;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * SWC: a query goes to the origin's centre, then level by level to other centres, and from a
 * centre's index to a member.
 */
final class SmallWorldClusters implements Protocol {
  static final Setting QOS_CLASSES = Setting.count("qos_classes", 2, 10);

  final Clusters clusters;
  private final Network network;
  private final RoutingTables tables;
  private final BreadthFirstSearch broadcast;
  private final int mostLevels;

  SmallWorldClusters(
      Network network, Scenario scenario, int longLinks, int classes, RandomStream random) {
    this.network = network;
    clusters = new Clusters(network, scenario.count(Clusters.SIZE), classes);
    tables =
        new RoutingTables(
            network, clusters, scenario.count(RoutingTables.NEAR_LINKS), longLinks, random);
    broadcast = new BreadthFirstSearch(network);
    mostLevels = scenario.count(Flooding.MOST_LEVELS);
    IntStream.range(0, network.overlay.nodes()).filter(network::isPresent).forEach(clusters::reset);
  }

  @Override
  public void maintain() {
    clusters.maintain();
    tables.maintain();
  }

  @Override
  public void join(int node) {
    clusters.reset(node);
    tables.reset(node);
    joinOrCreate(node);
  }

  private void joinOrCreate(int node) {
    clusters.joinOrCreate(node);
    if (clusters.isCentre(node)) {
      tables.linkNear(node);
    }
  }

  /** An origin whose centre does not answer first joins another cluster. */
  @Override
  public int find(Query query) {
    if (!clusters.confirm(query.origin())) {
      joinOrCreate(query.origin());
    }
    int own = clusters.centreOf(query.origin());
    Search search = new Search(query);
    int levels = search.answer(own) ? 0 : broadcast.spread(own, mostLevels, true, search);
    return levels == NOT_FOUND
        ? NOT_FOUND
        : (own == query.origin() ? 0 : 1) + levels + search.lastHop;
  }

  private final class Search implements BreadthFirstSearch.Relay {
    private final Query query;
    private final int wanted;
    private int lastHop = 1;

    Search(Query query) {
      this.query = query;
      wanted = clusters.classOfQuality(query.quality());
    }

    /** Once the query is in a class that can meet it, it goes to no lower one. */
    @Override
    public void forward(int centre) {
      int lowest = clusters.classOf(centre) >= wanted ? wanted : 0;
      IntList table = tables.of(centre);
      for (int i = 0; i < table.size(); i++) {
        if (lowest == 0 || clusters.classOf(table.getInt(i)) >= lowest) {
          broadcast.pass(centre, table.getInt(i));
        }
      }
    }

    /** The index may name a member that has left, and then no answer comes. */
    @Override
    public boolean answer(int centre) {
      IntList index = clusters.membersOf(centre);
      for (int i = 0; i < index.size(); i++) {
        int member = index.getInt(i);
        if (network.resources.meets(member, query)
            && (member == centre || network.ask(centre, member))) {
          lastHop = member == centre ? 0 : lastHop;
          return network.send(query.origin());
        }
      }
      return false;
    }
  }

  @Override
  public boolean isCentre(int node) {
    return clusters.isCentre(node);
  }

  /** Members stay linked to their neighbours in the cluster, from whom they learn of centres. */
  @Override
  public int[] linksOf(int node) {
    int centre = clusters.centreOf(node);
    IntStream overlay =
        centre == node
            ? IntStream.concat(clusters.membersOf(node).intStream(), tables.of(node).intStream())
            : IntStream.of(centre);
    return IntStream.concat(
            overlay,
            Arrays.stream(network.overlay.of(node))
                .filter(other -> clusters.centreOf(other) == centre))
        .filter(other -> other != node && network.isPresent(other))
        .distinct()
        .sorted()
        .toArray();
  }
}
