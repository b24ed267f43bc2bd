package myrmex.queue.replay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeSet;
import java.util.function.Consumer;
import myrmex.queue.policy.Job;
import org.jspecify.annotations.Nullable;

/**
 * Holds a job back until it fits its limits, beside the jobs that have passed and not yet left. So
 * a policy may start any of those that it sees. The jobs that one limit holds pass oldest first.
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
    boolean lets(Job job) {
      return held.lower(job) == null
          && (jobs == 0 || (cores + job.cores() <= limit.cores() && jobs < limit.jobs()));
    }
  }

  private record Scope(boolean perUser, @Nullable String user, @Nullable String queue) {}

  private final Map<Scope, Limit> limits = new HashMap<>();
  private final Map<Scope, Counter> counters = new HashMap<>();
  private final Map<Scope, List<Counter>> byOwner = new HashMap<>();
  private final Queue<Counter> eased = new ArrayDeque<>();
  private final Consumer<Job> passed;

  LimitGate(List<Limit> limits, Consumer<Job> passed) {
    limits.forEach(own -> this.limits.put(new Scope(own.perUser(), own.user(), own.queue()), own));
    this.passed = passed;
  }

  private List<Counter> countersOf(Job job) {
    return limits.isEmpty()
        ? List.of()
        : byOwner.computeIfAbsent(new Scope(true, job.user(), job.queue()), this::countersOf);
  }

  private List<Counter> countersOf(Scope owner) {
    List<Counter> own = new ArrayList<>();
    for (Scope scope :
        List.of(
            owner, new Scope(true, owner.user(), null), new Scope(false, null, owner.queue()))) {
      Limit limit =
          limits.getOrDefault(scope, limits.get(new Scope(scope.perUser(), null, scope.queue())));
      if (limit != null) {
        own.add(counters.computeIfAbsent(scope, unused -> new Counter(limit)));
      }
    }
    return own;
  }

  void offer(Job job) {
    List<Counter> own = countersOf(job);
    for (Counter counter : own) {
      if (!counter.lets(job)) {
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

  /** Takes back a job that was offered, whether or not it has passed. */
  void leave(Job job) {
    List<Counter> own = countersOf(job);
    eased.addAll(own);
    for (Counter counter : own) {
      if (counter.held.remove(job)) {
        return;
      }
    }
    for (Counter counter : own) {
      counter.cores -= job.cores();
      counter.jobs--;
    }
  }

  /** Lets the jobs pass for which others have made room. */
  void admit() {
    while (!eased.isEmpty()) {
      Counter counter = eased.remove();
      while (!counter.held.isEmpty() && counter.lets(counter.held.first())) {
        offer(counter.held.pollFirst());
      }
    }
  }
}
