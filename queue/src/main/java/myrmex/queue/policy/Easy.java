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

  FreeCores outlook(Cluster cluster) {
    return Outlook.byRequests(cluster);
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
    FreeCores free = outlook(cluster);
    free.reserve(oldest.cores(), backlog.expectedS(oldest));
    Comparator<Job> order = backfillOrder();
    for (Job job; (job = backlog.firstThatFits(free, order)) != null; ) {
      free.reserve(job.cores(), backlog.expectedS(job));
      start(job, cluster);
    }
  }
}
