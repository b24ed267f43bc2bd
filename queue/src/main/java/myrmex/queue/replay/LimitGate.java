package myrmex.queue.replay;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;
import myrmex.queue.policy.Job;

/**
 * Holds a job back until it fits its limits, beside the jobs that have passed and not yet ended.
 */
final class LimitGate {
  private static final class Counter {
    final Limit limit;
    final TreeSet<Job> held = new TreeSet<>();
    long cores;
    long jobs;

    Counter(Limit limit) {
      this.limit = limit;
    }

    /** A job that is over the limit by itself passes alone. */
    boolean hasRoomFor(Job job) {
      return jobs == 0 || (cores + job.cores() <= limit.cores() && jobs < limit.jobs());
    }
  }

  private record Owner(String user, String queue) {}

  private final List<Counter> counters;
  private final Map<Owner, List<Counter>> byOwner = new HashMap<>();
  private final Consumer<Job> passed;

  LimitGate(List<Limit> limits, Consumer<Job> passed) {
    this.counters = limits.stream().map(Counter::new).toList();
    this.passed = passed;
  }

  private List<Counter> countersOf(Job job) {
    return byOwner.computeIfAbsent(
        new Owner(job.user(), job.queue()),
        owner -> {
          List<Counter> own = new ArrayList<>();
          for (Counter counter : counters) {
            Limit limit = counter.limit;
            if ((limit.user() == null || limit.user().equals(owner.user()))
                && (limit.queue() == null || limit.queue().equals(owner.queue()))) {
              own.add(counter);
            }
          }
          return own;
        });
  }

  void offer(Job job) {
    List<Counter> own = countersOf(job);
    for (Counter counter : own) {
      if (!counter.hasRoomFor(job)) {
        counter.held.add(job);
        return;
      }
    }
    for (Counter counter : own) {
      counter.cores += job.cores();
      counter.jobs++;
    }
    passed.accept(job);
  }

  void ended(Job job) {
    List<Counter> own = countersOf(job);
    for (Counter counter : own) {
      counter.cores -= job.cores();
      counter.jobs--;
    }
    for (Counter counter : own) {
      while (!counter.held.isEmpty() && counter.hasRoomFor(counter.held.first())) {
        offer(counter.held.pollFirst());
      }
    }
  }
}
