package myrmex.learning.sleep;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The jobs that wait for cores. They go in order of arrival, but one that fits passes those that do
 * not.
 */
final class WaitingJobs {
  private final NavigableMap<Integer, Deque<Job>> bySize = new TreeMap<>();

  void add(Job job) {
    bySize.computeIfAbsent(job.cores(), cores -> new ArrayDeque<>()).add(job);
  }

  /** Takes out the first that fits. */
  @Nullable Job next(int freeCores) {
    Deque<Job> first = null;
    for (Deque<Job> jobs : bySize.headMap(freeCores, true).values()) {
      if (first == null || jobs.getFirst().number() < first.getFirst().number()) {
        first = jobs;
      }
    }
    if (first == null) {
      return null;
    }
    Job job = first.removeFirst();
    if (first.isEmpty()) {
      bySize.remove(job.cores());
    }
    return job;
  }

  void forEach(Consumer<Job> action) {
    bySize.values().forEach(jobs -> jobs.forEach(action));
  }
}
