package myrmex.queue.replay;

import java.io.Serializable;

/**
 * A time in which no job starts. Those that run go on.
 *
 * @param announcedS from then on, a job starts only if its request ends by {@code drainedS}
 */
public record Outage(double announcedS, double drainedS, double fromS, double toS)
    implements Serializable {
  /** One without a drain. */
  public static Outage sudden(double fromS, double toS) {
    return new Outage(fromS, fromS, fromS, toS);
  }
}
