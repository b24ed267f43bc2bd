package myrmex.queue.usage;

import myrmex.queue.Run;

/**
 * The waits of a group of runs, from submission to start. They are NaN if the log shows none.
 *
 * @param runs those whose wait is known
 * @param eligibleMeanS without the time in which a hold or a dependency kept the job back
 * @param showsHolds if not, the eligible waits are the whole ones
 */
public record Waits(
    By by,
    String name,
    long runs,
    double meanS,
    double medianS,
    double p90S,
    double p99S,
    double maxS,
    double shareOverHour,
    double shareOverDay,
    double eligibleMeanS,
    double eligibleP90S,
    boolean showsHolds) {
  /** What the group's runs have in common. */
  public enum By {
    ALL,
    QUEUE,
    SIZE
  }

  /** The time that all its runs waited while they were eligible. */
  double eligibleHours() {
    return eligibleMeanS * runs / Run.HOUR;
  }
}
