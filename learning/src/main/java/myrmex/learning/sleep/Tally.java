package myrmex.learning.sleep;

import java.io.Serializable;

/**
 * The sums over some days of an episode.
 *
 * @param jobs that arrived on those days, and whose waits these are
 * @param addedWaitS the part of {@code waitS} that a room which is always on would not have
 */
public record Tally(
    double days,
    double energyKwh,
    double hotSpotHours,
    double jobs,
    double waitS,
    double addedWaitS)
    implements Serializable {
  public static final Tally ZERO = new Tally(0, 0, 0, 0, 0, 0);

  public Tally plus(Tally other) {
    return new Tally(
        days + other.days,
        energyKwh + other.energyKwh,
        hotSpotHours + other.hotSpotHours,
        jobs + other.jobs,
        waitS + other.waitS,
        addedWaitS + other.addedWaitS);
  }

  public double meanWaitS() {
    return waitS / Math.max(1, jobs);
  }

  public double meanAddedWaitS() {
    return addedWaitS / Math.max(1, jobs);
  }

  /** The percentage of a baseline's energy that this saves. */
  public double savingPct(Tally baseline) {
    return 100 * (1 - energyKwh / baseline.energyKwh);
  }
}
