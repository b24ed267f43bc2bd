package myrmex.queue.replay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import myrmex.queue.policy.Job;
import myrmex.queue.policy.Policy;

/** The jobs that have passed their limits. The policy sees those that the calendar lets start. */
final class WaitingJobs {
  private final Policy policy;

  /** Its iterators survive a removal, so a policy can start jobs in a loop over it. */
  private final NavigableSet<Job> shown = new ConcurrentSkipListSet<>();

  private final NavigableSet<Job> view = Collections.unmodifiableNavigableSet(shown);
  private final TreeSet<Job> byRequest =
      new TreeSet<>(Comparator.comparingDouble(Job::requestS).thenComparingInt(Job::number));
  private List<Job> parked = new ArrayList<>();
  private long cores;
  private double longestS;

  WaitingJobs(Policy policy) {
    this.policy = policy;
  }

  NavigableSet<Job> shown() {
    return view;
  }

  void add(Job job) {
    if (job.cores() > cores || job.requestS() > longestS) {
      parked.add(job);
    } else {
      shown.add(job);
      byRequest.add(job);
      policy.queued(job);
    }
  }

  /** False if the policy does not see it. */
  boolean remove(Job job) {
    return job.equals(shown.ceiling(job)) && shown.remove(job) && byRequest.remove(job);
  }

  /** From now on a job may start only with at most these cores, and at most this request. */
  void allow(long mostCores, double mostSeconds) {
    boolean shrinks = mostCores < cores;
    boolean widens = mostCores > cores || mostSeconds > longestS;
    cores = mostCores;
    longestS = mostSeconds;
    if (shrinks) {
      shown.stream().filter(job -> job.cores() > cores).forEach(this::park);
    }
    while (!byRequest.isEmpty() && byRequest.last().requestS() > longestS) {
      park(byRequest.last());
    }
    if (widens) {
      List<Job> again = parked;
      parked = new ArrayList<>();
      again.stream().sorted().forEach(this::add);
    }
  }

  private void park(Job job) {
    remove(job);
    parked.add(job);
    policy.withdrawn(job);
  }
}
