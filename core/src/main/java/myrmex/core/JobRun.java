package myrmex.core;

import java.io.Serializable;

/**
 * One attempt of a batch job. A time or percentage that the log does not have is NaN.
 *
 * @param cores for a job that released nodes early, its mean, rounded
 * @param requestedS its time limit
 */
public record JobRun(
    String jobId,
    String user,
    double submitS,
    double startS,
    double durationS,
    long cores,
    double cpuPct,
    double requestedS)
    implements Serializable {}
