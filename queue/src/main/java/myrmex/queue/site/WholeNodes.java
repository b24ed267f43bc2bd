package myrmex.queue.site;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Tells whether a job that asks for part of a node gets it to itself. */
final class WholeNodes {
  private static final int LEAST_PARTS = 20;

  /** Of the jobs with part of a node, at most this share may have had company. */
  private static final double MOST_SHARED = 0.05;

  private WholeNodes() {}

  /** The size of the smaller nodes, which is their lower quartile; 1 if jobs share nodes. */
  static long of(History pool, Hosts hosts) {
    List<Long> sizes = new ArrayList<>();
    long parts = 0;
    long shared = 0;
    for (Map.Entry<String, List<Stay>> host : Stay.byHost(pool.started).entrySet()) {
      long size = hosts.size(host.getKey());
      sizes.add(size);
      double freeS = Double.NEGATIVE_INFINITY;
      for (Stay stay : host.getValue()) {
        if (stay.cores() < size) {
          parts++;
          shared += stay.startS() + History.REACTION_S < freeS ? 1 : 0;
        }
        freeS = Math.max(freeS, stay.endS());
      }
    }
    sizes.sort(null);
    return parts >= LEAST_PARTS && shared <= MOST_SHARED * parts ? sizes.get(sizes.size() / 4) : 1;
  }
}
