package myrmex.colony.order;

import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Min-min with weights: it places next the job whose end, divided by its urgency, comes first. */
final class MinMinOrder {
  /** Others can use the time before its gap, so that counts for less than its own. */
  private static final double GAP_WEIGHT = 0.25;

  private MinMinOrder() {}

  /** A job's time counts by its share of the pool, since the others can run beside it. */
  static int[] of(FreeCores given, Claim[] claims) {
    FreeCores free = new FreeCores();
    free.set(given);
    double[] end = new double[claims.length];
    Arrays.setAll(end, job -> weightedEnd(claims[job], free));
    IntHeapPriorityQueue line =
        new IntHeapPriorityQueue(
            IntStream.range(0, claims.length).toArray(), (a, b) -> Double.compare(end[a], end[b]));
    int[] order = new int[claims.length];
    for (int placed = 0; placed < order.length; ) {
      int job = line.firstInt();
      double now = weightedEnd(claims[job], free);
      // An end only ever moves later, so only the first has to be up to date.
      if (now > end[job]) {
        end[job] = now;
        line.changed();
      } else {
        order[placed++] = line.dequeueInt();
        free.reserve(claims[job].cores(), claims[job].seconds());
      }
    }
    return order;
  }

  private static double weightedEnd(Claim claim, FreeCores free) {
    double own = claim.seconds() * claim.cores() / free.inTheEnd();
    return (GAP_WEIGHT * free.earliest(claim.cores(), claim.seconds()) + own) / claim.urgency();
  }
}
