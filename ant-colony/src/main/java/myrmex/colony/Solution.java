package myrmex.colony;

/** A schedule, the proof of how good it is, and what it took to find. */
public final class Solution {
  private final Schedule schedule;
  private final Prices prices;
  private final String device;
  private final double searchSeconds;
  private final long steps;
  private final int rounds;

  Solution(
      Schedule schedule,
      Prices prices,
      String device,
      double searchSeconds,
      long steps,
      int rounds) {
    this.schedule = schedule;
    this.prices = prices;
    this.device = device;
    this.searchSeconds = searchSeconds;
    this.steps = steps;
    this.rounds = rounds;
  }

  public Schedule schedule() {
    return schedule;
  }

  public Prices prices() {
    return prices;
  }

  public double makespan() {
    return schedule.makespan();
  }

  public double lowerBound() {
    return prices.lowerBound();
  }

  /** {@code makespan / lowerBound - 1}: the best schedule of all is at most this much shorter. */
  public double gap() {
    return makespan() == lowerBound() ? 0 : makespan() / lowerBound() - 1;
  }

  /** What the ants ran on. It starts with {@code cpu} or {@code gpu}. */
  public String device() {
    return device;
  }

  /** Wall time for the seed, the bound and all rounds, without the start-up of jobs. */
  public double searchSeconds() {
    return searchSeconds;
  }

  /** How many moves all ants together weighed. */
  public long steps() {
    return steps;
  }

  /** How many rounds have run. A search ends early once its schedule is proven the best. */
  public int rounds() {
    return rounds;
  }
}
