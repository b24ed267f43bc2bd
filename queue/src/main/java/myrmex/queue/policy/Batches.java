package myrmex.queue.policy;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The waiting jobs, in batches of those that are alike. */
final class Batches {
  private record Key(String user, long cores, double requestS) {
    static Key of(Job job) {
      return new Key(job.user(), job.cores(), job.requestS());
    }
  }

  private final Map<Key, Batch> batches = new LinkedHashMap<>();
  private final RunTimes times;

  Batches(RunTimes times) {
    this.times = times;
  }

  void add(Job job) {
    batches.computeIfAbsent(Key.of(job), key -> new Batch(key.user(), times)).jobs.add(job);
  }

  void remove(Job job) {
    Batch batch = of(job);
    batch.jobs.remove(job);
    if (batch.jobs.isEmpty()) {
      batches.remove(Key.of(job));
    }
  }

  Batch of(Job job) {
    return Objects.requireNonNull(batches.get(Key.of(job)));
  }

  Collection<Batch> all() {
    return batches.values();
  }

  boolean anyWithin(long cores) {
    return batches.keySet().stream().anyMatch(key -> key.cores() <= cores);
  }
}
