package myrmex.learning.room;

/**
 * Chooses servers. The room decides when a job starts and how it is divided, so no policy can drop
 * or delay one.
 */
@FunctionalInterface
public interface Policy {
  /** One of the servers that have room for the part. There always is one. */
  int choose(Room room, JobPart part);
}
