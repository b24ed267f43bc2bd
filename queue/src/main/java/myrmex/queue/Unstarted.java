package myrmex.queue;

/**
 * How many jobs have not run, and so are in no figure of the waits.
 *
 * @param left the queue without starting
 * @param waiting at the end of the log
 */
public record Unstarted(long left, long waiting) {}
