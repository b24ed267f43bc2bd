package myrmex.queue.policy;

/** Decides which waiting jobs start. Each pool of each replay has an instance of its own. */
public interface Policy {
  /** Starts jobs. It is called whenever jobs wait and something has changed. */
  void schedule(Cluster cluster);

  /** Tells that a job has joined {@link Cluster#waiting}. */
  default void queued(Job job) {}

  /** Tells that a waiting job is held back, as before an outage. It will be queued again. */
  default void withdrawn(Job job) {}

  /** Tells that a job has ended. Only now is its run time known. */
  default void ended(Job job, double runS) {}
}
