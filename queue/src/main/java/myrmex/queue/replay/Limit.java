package myrmex.queue.replay;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The most cores and jobs that a user, a queue, or a user in a queue has at once.
 *
 * @param user null for all users together
 * @param queue null for all queues together
 */
public record Limit(@Nullable String user, @Nullable String queue, long cores, long jobs)
    implements Serializable {}
