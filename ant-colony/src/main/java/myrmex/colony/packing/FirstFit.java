package myrmex.colony.packing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.gpu.packing.PackGeneration;
import myrmex.gpu.packing.Weights;

/** First-fit packing, with the free room of each host. */
final class FirstFit {
  private final Weights weights;
  private final List<long[]> free = new ArrayList<>();
  private final int[] hostOf;

  /** A series may start on {@link PackGeneration#NONE}, and a host overloaded. */
  FirstFit(Weights weights, int[] start) {
    this.weights = weights;
    hostOf = new int[start.length];
    Arrays.fill(hostOf, PackGeneration.NONE);
    IntStream.range(0, start.length).forEach(one -> move(one, start[one]));
  }

  /** Each series in turn goes to the first host that has room. */
  static int[] of(Weights weights, int[] order) {
    FirstFit fit =
        new FirstFit(
            weights, IntStream.generate(() -> PackGeneration.NONE).limit(order.length).toArray());
    Arrays.stream(order).forEach(fit::place);
    return fit.placement();
  }

  int[] placement() {
    return hostOf.clone();
  }

  /** Opens a host if none has room. */
  void place(int one) {
    int host = 0;
    while (host < free.size() && !fits(one, host)) {
      host++;
    }
    move(one, host);
  }

  boolean fits(int one, int host) {
    long[] room = free.get(host);
    int[] own = weights.ofSeries().get(one);
    for (int d = 0; d < own.length; d++) {
      if (own[d] > room[d]) {
        return false;
      }
    }
    return true;
  }

  /** How much of its host's overload would go with this series. */
  long reliefBy(int one) {
    long[] room = free.get(hostOf[one]);
    int[] own = weights.ofSeries().get(one);
    return IntStream.range(0, own.length)
        .mapToLong(d -> Math.min(own[d], Math.max(0, -room[d])))
        .sum();
  }

  void move(int one, int host) {
    while (free.size() <= host) {
      free.add(Arrays.stream(weights.capacity()).asLongStream().toArray());
    }
    add(one, hostOf[one], 1);
    add(one, host, -1);
    hostOf[one] = host;
  }

  private void add(int one, int host, int sign) {
    if (host != PackGeneration.NONE) {
      long[] room = free.get(host);
      int[] own = weights.ofSeries().get(one);
      for (int d = 0; d < own.length; d++) {
        room[d] += (long) sign * own[d];
      }
    }
  }
}
