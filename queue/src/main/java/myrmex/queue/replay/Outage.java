package myrmex.queue.replay;

import java.io.Serializable;

/**
 * A time in which no job starts.
 *
 * @param announcedS from then on, a job starts only if its request ends before the outage
 */
public record Outage(double announcedS, double fromS, double toS) implements Serializable {}
