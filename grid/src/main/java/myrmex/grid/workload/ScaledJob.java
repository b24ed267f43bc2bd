package myrmex.grid.workload;

/**
 * A job of a {@link JobLog#sample}.
 *
 * @param submit in units of the sample's mean time between arrivals
 * @param duration in units of its mean duration
 */
public record ScaledJob(double submit, double duration, long cores) {}
