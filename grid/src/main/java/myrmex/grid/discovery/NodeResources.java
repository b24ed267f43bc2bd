package myrmex.grid.discovery;

import java.util.function.IntSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.core.event.RandomStream;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;

/** The kind of resource that each node has, and its quality from 0 to 1. */
record NodeResources(int[] kind, double[] quality) {

  /** Kinds follow Zipf's law with the exponent {@code skew}; at 0 they are even. */
  static NodeResources of(int nodes, int kinds, double skew, RandomStream random) {
    IntSupplier kind =
        skew == 0
            ? () -> random.nextInt(kinds)
            : new ZipfDistribution(new Well19937c(random.nextInt(Integer.MAX_VALUE)), kinds, skew)
                ::sample;
    return new NodeResources(
        IntStream.generate(kind).limit(nodes).toArray(),
        DoubleStream.generate(() -> random.uniform(0, 1)).limit(nodes).toArray());
  }

  /** One that the {@code holder} could answer, so kinds are asked for as often as they are held. */
  Query queryFor(int holder, int origin, RandomStream random) {
    return new Query(origin, kind[holder], random.uniform(0, quality[holder]));
  }

  boolean meets(int node, Query query) {
    return kind[node] == query.kind() && quality[node] >= query.quality();
  }

  double quality(int node) {
    return quality[node];
  }
}
