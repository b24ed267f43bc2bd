package myrmex.queue.replay;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The most cores and jobs that a user has at once in a pool, or that a queue has.
 *
 * @param perUser false for the cap of a queue, on all its users together
 * @param user null for each user who has no own limit with the same {@code queue}
 * @param queue null for all queues together
 */
public record Limit(
    boolean perUser, @Nullable String user, @Nullable String queue, long cores, long jobs)
    implements Serializable {
  /** In place of the cores or the jobs. */
  public static final long NONE = Long.MAX_VALUE;

  public static Limit ofUser(@Nullable String user, @Nullable String queue, long cores, long jobs) {
    return new Limit(true, user, queue, cores, jobs);
  }

  public static Limit ofQueue(String queue, long cores) {
    return new Limit(false, null, queue, cores, NONE);
  }

  /** A queue's cap follows its pool, by whole hosts. What a user may have does not. */
  Limit scaled(double factor, long hostCores) {
    long change = (Math.round(cores * factor) - cores) / hostCores * hostCores;
    return perUser ? this : new Limit(false, null, queue, cores + change, jobs);
  }
}
