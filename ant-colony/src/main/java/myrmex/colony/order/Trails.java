package myrmex.colony.order;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import myrmex.colony.search.Pheromone;

/** The pheromone on which job follows which. It lasts from search to search, while both wait. */
final class Trails {
  /** Stands before the first job of an order, and after the last. */
  static final int NEST = -1;

  private Int2IntMap indexOfKey = new Int2IntOpenHashMap();
  private float[] level = {Pheromone.BASE_LEVEL};
  private int width = 1;

  /** For each job, the most similar other one, or {@link #NEST} if none is near. */
  private int[] neighbour = new int[0];

  /** Turns to these jobs, and returns the index that each had before, or {@link #NEST}. */
  int[] carryOver(Claim[] claims, boolean spreads) {
    int[] before = new int[claims.length];
    Arrays.setAll(before, job -> indexOfKey.getOrDefault(claims[job].key(), NEST));
    float[] next = new float[(claims.length + 1) * (claims.length + 1)];
    int cell = 0;
    for (int from = NEST; from < claims.length; from++) {
      for (int to = NEST; to < claims.length; to++) {
        boolean known =
            (from == NEST || before[from] != NEST) && (to == NEST || before[to] != NEST);
        next[cell++] =
            known
                ? get(from == NEST ? NEST : before[from], to == NEST ? NEST : before[to])
                : Pheromone.BASE_LEVEL;
      }
    }
    level = next;
    width = claims.length + 1;
    indexOfKey = new Int2IntOpenHashMap(claims.length);
    neighbour = new int[claims.length];
    for (int job = 0; job < claims.length; job++) {
      indexOfKey.put(claims[job].key(), job);
      neighbour[job] = spreads ? nearest(claims, job) : NEST;
    }
    return before;
  }

  private static int nearest(Claim[] claims, int job) {
    int nearest = NEST;
    double least = 4;
    for (int other = 0; other < claims.length; other++) {
      double distance =
          ratio((double) claims[job].cores(), (double) claims[other].cores())
              * ratio(claims[job].seconds(), claims[other].seconds());
      if (other != job && distance < least) {
        nearest = other;
        least = distance;
      }
    }
    return nearest;
  }

  private static double ratio(double a, double b) {
    return a > b ? a / b : b / a;
  }

  private int cell(int from, int to) {
    return (from + 1) * width + to + 1;
  }

  float get(int from, int to) {
    return level[cell(from, to)];
  }

  /** An ant's local update, which also reaches the neighbour of each job that it took. */
  void visit(int[] order, float share) {
    int from = NEST;
    for (int to : order) {
      level[cell(from, to)] = Pheromone.visited(get(from, to), share, 1);
      if (neighbour[to] != NEST) {
        level[cell(from, neighbour[to])] = Pheromone.visited(get(from, neighbour[to]), share, 0.5f);
      }
      from = to;
    }
  }

  /** A backward ant's deposit. */
  void raise(int[] order, double quality) {
    int from = NEST;
    for (int to : order) {
      level[cell(from, to)] = Pheromone.raised(get(from, to), quality);
      from = to;
    }
  }

  /** The global update. */
  void reinforce(int[] best) {
    Pheromone.evaporate(level);
    int from = NEST;
    for (int to : best) {
      level[cell(from, to)] = Pheromone.reinforced(get(from, to), 1);
      from = to;
    }
  }
}
