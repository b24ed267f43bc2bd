package myrmex.queue.policy;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import myrmex.colony.order.FreeCores;
import org.jspecify.annotations.Nullable;

/** The waiting jobs by cores and expected time, so that a backfill need not go through them all. */
final class Backlog {
  private final NavigableMap<Long, NavigableMap<Double, TreeSet<Job>>> byCores = new TreeMap<>();
  private final Int2DoubleOpenHashMap expected = new Int2DoubleOpenHashMap();

  void add(Job job, double expectedS) {
    expected.put(job.number(), expectedS);
    byCores
        .computeIfAbsent(job.cores(), unused -> new TreeMap<>())
        .computeIfAbsent(expectedS, unused -> new TreeSet<>())
        .add(job);
  }

  void remove(Job job) {
    double expectedS = expected.remove(job.number());
    Map<Double, TreeSet<Job>> byTime = Objects.requireNonNull(byCores.get(job.cores()));
    TreeSet<Job> alike = Objects.requireNonNull(byTime.get(expectedS));
    alike.remove(job);
    if (alike.isEmpty()) {
      byTime.remove(expectedS);
    }
    if (byTime.isEmpty()) {
      byCores.remove(job.cores());
    }
  }

  double expectedS(Job job) {
    return expected.get(job.number());
  }

  boolean anyWithin(long cores) {
    return !byCores.isEmpty() && byCores.firstKey() <= cores;
  }

  /** Of the jobs that fit now, the first in an order that goes by arrival among equal requests. */
  @Nullable Job firstThatFits(FreeCores free, Comparator<Job> order) {
    Job first = null;
    for (Map.Entry<Long, NavigableMap<Double, TreeSet<Job>>> width :
        byCores.headMap(free.now(), true).entrySet()) {
      for (TreeSet<Job> alike :
          width.getValue().headMap(free.freeFor(width.getKey()), true).values()) {
        if (first == null || order.compare(alike.first(), first) < 0) {
          first = alike.first();
        }
      }
    }
    return first;
  }
}
