package myrmex.queue.load;

import java.util.List;

/**
 * How full the cluster was. Jobs that still run count too.
 *
 * @param coveredHours of the period, without the gaps in the log
 * @param peakStepS a peak is the highest mean over so long
 * @param queues the busiest first
 */
public record Utilisation(
    Period period,
    double coveredHours,
    long peakStepS,
    Capacity capacity,
    Load cluster,
    List<Load> queues,
    IdleCapacity idle) {
  /** The share of the cluster's cores that this load held. */
  public double of(Load load) {
    return load.meanRunningCores() / capacity.cores();
  }
}
