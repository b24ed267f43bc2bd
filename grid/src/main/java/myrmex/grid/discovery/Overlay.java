package myrmex.grid.discovery;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;

/** An undirected graph: the neighbours of each node, in rising order. */
final class Overlay {
  private static final int SOURCES = 4;
  private static final int SAMPLED = 2000;

  private final int[][] neighbours;
  private final double[] coefficients;

  /** The same lists in compressed sparse row form, which a flood reads faster. */
  private final int[] adjacency;

  private final int[] offset;

  Overlay(int[][] neighbours) {
    this.neighbours = neighbours;
    coefficients = new double[neighbours.length];
    Arrays.fill(coefficients, Double.NaN);
    offset = new int[neighbours.length + 1];
    for (int node = 0; node < neighbours.length; node++) {
      offset[node + 1] = offset[node] + neighbours[node].length;
    }
    adjacency = new int[offset[neighbours.length]];
    for (int node = 0; node < neighbours.length; node++) {
      System.arraycopy(neighbours[node], 0, adjacency, offset[node], neighbours[node].length);
    }
  }

  /** A node's neighbours are {@link #at} the indices from its offset up to the next node's. */
  int offset(int node) {
    return offset[node];
  }

  int at(int index) {
    return adjacency[index];
  }

  int nodes() {
    return neighbours.length;
  }

  int[] of(int node) {
    return neighbours[node];
  }

  /** The local clustering coefficient: the share of the pairs of its neighbours that are linked. */
  double coefficient(int node) {
    if (Double.isNaN(coefficients[node])) {
      coefficients[node] = countCoefficient(node);
    }
    return coefficients[node];
  }

  private double countCoefficient(int node) {
    int[] own = neighbours[node];
    long linked = 0;
    for (int neighbour : own) {
      boolean fewer = own.length < neighbours[neighbour].length;
      for (int other : fewer ? own : neighbours[neighbour]) {
        linked += Arrays.binarySearch(fewer ? neighbours[neighbour] : own, other) >= 0 ? 1 : 0;
      }
    }
    return own.length < 2 ? 0 : linked / (own.length * (own.length - 1.0));
  }

  /** Over a sample of the nodes that have a link. */
  double meanCoefficient(RandomStream random) {
    return Arrays.stream(random.permutation(nodes()))
        .filter(node -> neighbours[node].length > 0)
        .limit(SAMPLED)
        .mapToDouble(this::coefficient)
        .average()
        .orElse(Double.NaN);
  }

  /** From a few random nodes to all that they reach. */
  double meanPathLength(RandomStream random) {
    int[] linked =
        IntStream.range(0, nodes()).filter(node -> neighbours[node].length > 0).toArray();
    double hops = 0;
    long pairs = 0;
    for (int source = 0; source < SOURCES && linked.length > 0; source++) {
      int[] distance = new int[nodes()];
      IntArrayList reached = IntArrayList.of(linked[random.nextInt(linked.length)]);
      distance[reached.getInt(0)] = 1;
      for (int next = 0; next < reached.size(); next++) {
        for (int neighbour : neighbours[reached.getInt(next)]) {
          if (distance[neighbour] == 0) {
            distance[neighbour] = distance[reached.getInt(next)] + 1;
            hops += distance[neighbour] - 1;
            reached.add(neighbour);
          }
        }
      }
      pairs += reached.size() - 1;
    }
    return hops / pairs;
  }
}
