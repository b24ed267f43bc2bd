package myrmex.queue.policy;

import java.util.Collection;
import java.util.NavigableSet;

/** One pool of cores at one moment, as a policy sees it. */
public interface Cluster {
  /** In epoch seconds. */
  double nowS();

  /** The scheduler acts only at multiples of this; 0 if it acts at once. */
  double cycleS();

  /** The cores in service. No waiting job needs more. */
  long cores();

  /** Negative if cores have left service while jobs still hold them. */
  long freeCores();

  /**
   * The jobs that may start, oldest first, without those that a limit or an outage holds back. It
   * is a read-only view, which {@link #start} changes. A loop over it may go on after a start.
   */
  NavigableSet<Job> waiting();

  /** By the times at which their requests end. A read-only view, which {@link #start} changes. */
  Collection<RunningJob> running();

  /**
   * Starts a job now.
   *
   * @throws IllegalArgumentException if it does not wait, or needs more cores than are free
   */
  void start(Job job);

  /** Asks for a call of the policy at a later time, if no other comes before it. */
  void wakeAt(double timeS);
}
