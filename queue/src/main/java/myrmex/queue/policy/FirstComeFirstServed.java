package myrmex.queue.policy;

/** Starts jobs in the order of their arrival. None overtakes another. */
final class FirstComeFirstServed implements Policy {
  @Override
  public void schedule(Cluster cluster) {
    for (Job job : cluster.waiting()) {
      if (job.cores() > cluster.freeCores()) {
        return;
      }
      cluster.start(job);
    }
  }
}
