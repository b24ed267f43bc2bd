package myrmex.grid.discovery;

import java.util.function.IntSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.grid.sim.Draws;
import org.apache.commons.math3.distribution.ZipfDistribution;
import org.apache.commons.math3.random.Well19937c;

/** The kind of resource that each node has, and its quality from 0 to 1. */
final class Holdings {
  private final int[] kind;
  private final double[] quality;

  Holdings(int[] kind, double[] quality) {
    this.kind = kind;
    this.quality = quality;
  }

  /** Kinds follow Zipf's law with the exponent {@code skew}; at 0 they are even. */
  static Holdings of(int nodes, int kinds, double skew, Draws draws) {
    IntSupplier kind =
        skew == 0
            ? () -> draws.below(kinds)
            : new ZipfDistribution(new Well19937c(draws.below(Integer.MAX_VALUE)), kinds, skew)
                ::sample;
    return new Holdings(
        IntStream.generate(kind).limit(nodes).toArray(),
        DoubleStream.generate(() -> draws.uniform(0, 1)).limit(nodes).toArray());
  }

  /** One that the {@code holder} could answer, so kinds are asked for as often as they are held. */
  Query queryFor(int holder, int origin, Draws draws) {
    return new Query(origin, kind[holder], draws.uniform(0, quality[holder]));
  }

  boolean meets(int node, Query query) {
    return kind[node] == query.kind() && quality[node] >= query.quality();
  }

  double quality(int node) {
    return quality[node];
  }
}
