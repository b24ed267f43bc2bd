package myrmex.learning.sleep;

import java.io.Serializable;
import java.time.Duration;
import myrmex.core.BadInputException;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides an episode of a sleeping room but its seed and its policy.
 *
 * @param load the share of the cores that the arrivals ask for, on average
 * @param mostDays of an episode
 * @param mostWaitS how much longer than under round-robin a job may wait, on average
 */
public record Study(Site site, Period period, double load, int mostDays, double mostWaitS)
    implements Serializable {
  /**
   * Settings aim at this share of the limit on waits, since on busier days a delay spreads further
   * through the queue.
   */
  private static final double AIMED_SHARE = 1.0 / 3;

  private static final int TUNING_DAYS = 90;
  private static final int TUNING_ARRIVALS = 100_000;

  /** The limit that a user gave, or else a minute. */
  public static double mostWaitS(@Nullable Duration given) {
    double seconds = given == null ? 60 : given.toMillis() / 1000.0;
    if (seconds < 1 || seconds > Arrivals.DAY_S) {
      throw new BadInputException("--max-wait must be from 1s to 1d.");
    }
    return seconds;
  }

  /** The added wait that settings are chosen to stay under, on the training days. */
  public double aimedWaitS() {
    return AIMED_SHARE * mostWaitS;
  }

  /**
   * With episodes that are as long as is practical, since settings tuned on a few days suit only
   * those.
   */
  public Study forTuning() {
    double daily = period.copies(site, load) * period.jobs().size() / period.days();
    int days = (int) Math.max(mostDays, Math.min(TUNING_DAYS, TUNING_ARRIVALS / daily));
    return new Study(site, period, load, days, mostWaitS);
  }

  public Arrivals draw(long seed) {
    return period.draw(site, load, mostDays, seed);
  }

  public Replay replay(long seed, DemandForecast forecast) {
    return new Replay(site, draw(seed), forecast);
  }

  public Study at(Site other) {
    return new Study(other, period, load, mostDays, mostWaitS);
  }
}
