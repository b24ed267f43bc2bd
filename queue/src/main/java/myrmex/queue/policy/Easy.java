package myrmex.queue.policy;

import java.util.Comparator;
import myrmex.colony.order.FreeCores;

/** EASY backfilling: the oldest job has a reservation, and others start if they do not delay it. */
class Easy implements Policy {
  final Backlog backlog = new Backlog();

  @Override
  public void queued(Job job) {
    backlog.add(job, job.requestS());
  }

  @Override
  public void withdrawn(Job job) {
    backlog.remove(job);
  }

  /** At least until so many cores are free. */
  FreeCores outlook(Cluster cluster, long wanted) {
    return Outlook.byRequests(cluster, wanted);
  }

  Comparator<Job> backfillOrder() {
    return Comparator.naturalOrder();
  }

  void start(Job job, Cluster cluster) {
    backlog.remove(job);
    cluster.start(job);
  }

  @Override
  public final void schedule(Cluster cluster) {
    for (Job job : cluster.waiting()) {
      if (job.cores() > cluster.freeCores()) {
        backfillAround(job, cluster);
        return;
      }
      start(job, cluster);
    }
  }

  private void backfillAround(Job oldest, Cluster cluster) {
    if (!backlog.anyWithin(cluster.freeCores())) {
      return;
    }
    FreeCores free = outlook(cluster, oldest.cores());
    free.promise(oldest.cores(), 0);
    Comparator<Job> order = backfillOrder();
    for (Job job; (job = backlog.firstThatFits(free, order)) != null; ) {
      free.reserve(job.cores(), backlog.expectedS(job));
      start(job, cluster);
    }
  }
}
