package myrmex.grid.discovery;

import java.util.Locale;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.generate.BarabasiAlbertGraphGenerator;
import org.jgrapht.generate.GraphGenerator;
import org.jgrapht.generate.WattsStrogatzGraphGenerator;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.SimpleGraph;
import org.jgrapht.util.SupplierUtil;

/** How the nodes are linked before any of them clusters. */
enum Topology {
  /** Watts and Strogatz: a ring lattice with a share of its links rewired. */
  SMALL_WORLD,
  /** Barabási and Albert: each new node prefers neighbours that have many. */
  SCALE_FREE;

  /** The neighbours of each node, of which there are twice {@code links} on average. */
  int[][] generate(int nodes, int links, double rewired, RandomStream random) {
    Graph<Integer, DefaultEdge> graph =
        new SimpleGraph<>(
            SupplierUtil.createIntegerSupplier(), SupplierUtil.DEFAULT_EDGE_SUPPLIER, false);
    long seed = random.nextInt(Integer.MAX_VALUE);
    GraphGenerator<Integer, DefaultEdge, Integer> generator =
        switch (this) {
          case SMALL_WORLD -> new WattsStrogatzGraphGenerator<>(nodes, 2 * links, rewired, seed);
          case SCALE_FREE -> new BarabasiAlbertGraphGenerator<>(links + 1, links, nodes, seed);
        };
    generator.generateGraph(graph);
    return IntStream.range(0, nodes)
        .mapToObj(
            node ->
                Graphs.neighborListOf(graph, node).stream()
                    .mapToInt(Integer::intValue)
                    .sorted()
                    .toArray())
        .toArray(int[][]::new);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
