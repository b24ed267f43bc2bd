package myrmex.queue.policy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import myrmex.colony.order.FreeCores;

/** Conservative backfilling: each job has a reservation, which no later job delays. */
final class Conservative implements Policy {
  /** So many jobs have a reservation at once. The later ones wait for theirs. */
  static final int MOST_RESERVATIONS = 500;

  private record Reservation(Job job, double inS) {}

  private final NavigableSet<Job> unplanned = new TreeSet<>();

  /** By their starts. Planned again in this order, none starts later than it did. */
  private List<Reservation> plan = new ArrayList<>();

  @Override
  public void queued(Job job) {
    unplanned.add(job);
  }

  @Override
  public void withdrawn(Job job) {
    if (!unplanned.remove(job)) {
      plan.removeIf(reservation -> reservation.job().equals(job));
    }
  }

  @Override
  public void schedule(Cluster cluster) {
    boolean admits = !unplanned.isEmpty() && plan.size() < MOST_RESERVATIONS;
    if (!admits && plan.stream().allMatch(own -> own.job().cores() > cluster.freeCores())) {
      return;
    }
    FreeCores free = Outlook.byRequests(cluster, enoughForAll(cluster));
    List<Reservation> next = new ArrayList<>(plan.size() + 1);
    plan.forEach(reservation -> place(reservation.job(), free, cluster, next));
    while (!unplanned.isEmpty() && next.size() < MOST_RESERVATIONS) {
      place(unplanned.pollFirst(), free, cluster, next);
    }
    next.sort(Comparator.comparingDouble(Reservation::inS));
    plan = next;
  }

  /** Once so many cores are free, all that this pass may place fit side by side. */
  private long enoughForAll(Cluster cluster) {
    long cores = plan.stream().mapToLong(reservation -> reservation.job().cores()).sum();
    long places = MOST_RESERVATIONS - plan.size() + Math.max(0, cluster.freeCores());
    for (Iterator<Job> jobs = unplanned.iterator();
        jobs.hasNext() && places > 0 && cores < cluster.cores();
        places--) {
      cores += jobs.next().cores();
    }
    return cores;
  }

  private static void place(Job job, FreeCores free, Cluster cluster, List<Reservation> plan) {
    double inS = free.reserve(job.cores(), job.requestS());
    if (inS == 0) {
      cluster.start(job);
    } else {
      plan.add(new Reservation(job, inS));
    }
  }
}
