package myrmex.queue.site;

import myrmex.queue.replay.Site;
import myrmex.queue.site.Sample.Trial;

/** Looks for the share of the cores at which the replayed waits are as long as the logged ones. */
final class UsableShare {
  private static final double LEAST = 0.7;

  /** A smaller bias ends the search. */
  private static final double NEAR = 0.1;

  private final Sample sample;
  private final double least;

  /** Cores that were busy for half of the time were usable, so the share is no less than theirs. */
  UsableShare(Sample sample, History earlier, long cores) {
    this.sample = sample;
    double fromS = Math.max(earlier.fromS, sample.fromS());
    double busy = earlier.busy.usualPeak(fromS, earlier.untilS, 0.5);
    this.least = Math.min(1, Math.max(LEAST, busy / cores));
  }

  static double of(Site site) {
    return site.pools().get(0).usableShare();
  }

  static Site set(Site site, double share) {
    return site.withEachPool(pool -> pool.withUsableShare(share));
  }

  /**
   * The nearest of some trials by the secant method.
   *
   * @param site the first trial has its share, or else goes halfway down
   * @param full the policy's trial with all cores usable, whose waits are too short
   */
  Trial search(Site site, Trial full, int mostTrials) throws InterruptedException {
    double share = of(site) < 1 ? Math.max(least, of(site)) : (1 + least) / 2;
    Trial last = sample.trial(set(site, share), full.policy());
    Trial best = last;
    Trial other = full;
    for (int trials = 1; trials < mostTrials && Math.abs(last.bias()) >= NEAR; trials++) {
      double slope = (last.bias() - other.bias()) / (share - of(other.site()));
      double next = slope < 0 ? Math.max(least, Math.min(1, share - last.bias() / slope)) : least;
      if (next == share) {
        break;
      }
      share = next;
      Trial trial = sample.trial(set(site, share), full.policy());
      // Two trials on either side of the log stay so.
      boolean brackets = last.bias() * other.bias() < 0;
      other = brackets && trial.bias() * last.bias() > 0 ? other : last;
      last = trial;
      best = trial.distance() < best.distance() ? trial : best;
    }
    return best;
  }
}
