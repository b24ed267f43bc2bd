package myrmex.queue.replay;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import myrmex.queue.policy.Job;
import myrmex.queue.policy.Policy;

/**
 * The jobs that have arrived and not started. The policy sees those that the calendar and then
 * their limits let start. A wide one is shown narrowed, to the cores that it takes of the usable
 * ones.
 */
final class WaitingJobs {
  private static final Comparator<Job> BY_REQUEST =
      Comparator.comparingDouble(Job::requestS).thenComparingInt(Job::number);

  private final Policy policy;
  private final LimitGate gate;

  /** Its iterators survive a removal, so a policy can start jobs in a loop over it. */
  private final NavigableSet<Job> shown = new ConcurrentSkipListSet<>();

  private final NavigableSet<Job> view = Collections.unmodifiableNavigableSet(shown);

  /** Shown, or held by a limit. */
  private final TreeSet<Job> offered = new TreeSet<>(BY_REQUEST);

  private final PriorityQueue<Job> tooLong = new PriorityQueue<>(BY_REQUEST);

  /** The jobs as they arrived, of those that were shown with fewer cores. */
  private final Int2ObjectOpenHashMap<Job> narrowed = new Int2ObjectOpenHashMap<>();

  /** While a narrowed job runs, no more cores come into service: it holds those too. */
  private boolean narrowedRuns;

  private Room room = new Room(0, 0);
  private double longestS;

  WaitingJobs(Policy policy, List<Limit> limits) {
    this.policy = policy;
    this.gate = new LimitGate(limits, this::show);
  }

  NavigableSet<Job> shown() {
    return view;
  }

  long cores() {
    return room.usable();
  }

  void add(Job job) {
    if (job.requestS() > longestS) {
      tooLong.add(job);
    } else {
      offered.add(job);
      gate.offer(job);
    }
  }

  /** False if the policy does not see it. */
  boolean start(Job job) {
    if (!job.equals(shown.ceiling(job))) {
      return false;
    }
    narrowedRuns |= narrowed.containsKey(job.number());
    return shown.remove(job) && offered.remove(job);
  }

  void ended(Job job) {
    narrowedRuns &= !narrowed.containsKey(job.number());
    gate.leave(asArrived(job));
  }

  /** From now on these cores are in service, and a job may start with at most this request. */
  void allow(Room inService, double mostSeconds) {
    longestS = mostSeconds;
    while (!offered.isEmpty() && offered.last().requestS() > longestS) {
      Job job = offered.pollLast();
      hide(job);
      gate.leave(asArrived(job));
      tooLong.add(job);
    }
    if (inService.usable() < cores() || (inService.usable() > cores() && !narrowedRuns)) {
      long half = Math.min(cores(), inService.usable()) / 2;
      room = inService;
      for (Job job : shown.stream().filter(own -> own.cores() > half).toList()) {
        hide(job);
        show(asArrived(job));
      }
    }
    if (!tooLong.isEmpty() && tooLong.element().requestS() <= longestS) {
      List<Job> again = new ArrayList<>();
      while (!tooLong.isEmpty() && tooLong.element().requestS() <= longestS) {
        again.add(tooLong.remove());
      }
      again.stream().sorted().forEach(this::add);
    }
    gate.admit();
  }

  private Job asArrived(Job job) {
    Job wide = narrowed.remove(job.number());
    return wide == null ? job : wide;
  }

  private void show(Job arrived) {
    Job job = arrived;
    long cores = room.taken(job.cores());
    if (cores < job.cores()) {
      narrowed.put(job.number(), job);
      job =
          new Job(
              job.number(),
              job.user(),
              job.account(),
              job.queue(),
              job.arrivalS(),
              cores,
              job.requestS());
    }
    shown.add(job);
    policy.queued(job);
  }

  private void hide(Job job) {
    Job seen = shown.ceiling(job);
    if (seen != null && seen.number() == job.number()) {
      shown.remove(seen);
      policy.withdrawn(seen);
    }
  }
}
