package myrmex.queue.site;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A rule or an event of which the log gives evidence. Its kind says which components it has. The
 * others are null or empty.
 *
 * @param fromS in epoch seconds
 */
public record Inference(
    Kind kind,
    @Nullable String user,
    List<String> queues,
    @Nullable Double fromS,
    @Nullable Double toS,
    @Nullable Double seconds,
    @Nullable Long cores,
    @Nullable Long jobs,
    @Nullable Integer hosts,
    @Nullable Integer hours)
    implements Serializable {
  /** What was inferred. */
  public enum Kind {
    /** So many {@code jobs} became eligible only after their submission. */
    ELIGIBLE_TIMES,
    /**
     * From {@code fromS} on, the pool of the {@code queues}, or the only one, has {@code cores}.
     */
    CAPACITY,
    /** No job starts from {@code fromS} to {@code toS}, after any drain of {@code seconds}. */
    OUTAGE,
    /** The {@code queues} have {@code hosts} of their own, with {@code cores}. */
    POOL,
    /** The {@code queues} hold at most {@code cores} of those that they share with others. */
    QUEUE_CAP,
    /** Jobs of the {@code queues}, or all jobs, take whole nodes of {@code cores}. */
    WHOLE_NODES,
    /**
     * The {@code user}, or else each user, runs at most {@code jobs} or holds at most {@code
     * cores}, in the {@code queues} or else in all.
     */
    USER_LIMIT,
    /** Jobs of the {@code queues}, or all jobs, start {@code seconds} late on free cores. */
    START_DELAY,
    /** Jobs can use only {@code cores} of the pool of the {@code queues}, or of the only one. */
    USABLE_CORES,
    /** In so many {@code hours} of each week, no job starts that asks for over {@code seconds}. */
    TIMETABLE,
    /** The {@code user} is not held to the limit that all others have. */
    USER_EXEMPT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }
}
