package myrmex.queue.usage;

/**
 * How the runs on one host ended. Cancelled and interrupted runs do not count.
 *
 * @param failures runs that exited with an error, or lost a node
 * @param expectedFailures had they failed as often as their users' runs on the queue's other hosts
 * @param pValue the chance of so many failures on a sound host
 * @param excessCoreHours the share of the failed runs' core-hours that is not expected
 */
public record NodeRecord(
    String host,
    long runs,
    long failures,
    double expectedFailures,
    long usersWithFailures,
    double pValue,
    boolean suspect,
    double excessCoreHours) {}
