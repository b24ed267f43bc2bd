package myrmex.colony;

import java.time.Duration;
import myrmex.core.BadInputException;

/** How much searching to do, and how it is divided into islands and rounds. */
public final class Budget {
  public static final int MOST_ISLANDS = 1024;
  public static final int MOST_ANTS = 1 << 20;

  private final Duration time;
  private final long steps;
  private final int ants;
  private final int islands;
  private final int rounds;

  private Budget(Duration time, long steps, int ants, int islands, int rounds) {
    requireFromOneTo("islands", islands, MOST_ISLANDS);
    requireFromOneTo("rounds", rounds, Integer.MAX_VALUE);
    this.time = time;
    this.steps = steps;
    this.ants = ants;
    this.islands = islands;
    this.rounds = rounds;
  }

  /** Wall time, for one island with all the hardware. */
  public static Budget ofTime(Duration time) {
    return ofTime(time, 1, 1);
  }

  /**
   * Wall time over all rounds. The first schedule and the bound count toward it, and are always
   * finished.
   */
  public static Budget ofTime(Duration time, int islands, int rounds) {
    if (time.isNegative() || time.isZero()) {
      throw new BadInputException("time must be above 0, such as 10s.");
    }
    return new Budget(time, 0, 0, islands, rounds);
  }

  /**
   * A fixed amount of work, which gives the same schedule on any threads, device or engine.
   *
   * @param steps each ant's work in each round: moves evaluated, or an equal amount of bidding
   * @param ants how many ants each island has
   */
  public static Budget ofSteps(long steps, int ants, int islands, int rounds) {
    requireFromOneTo("steps", steps, 1L << 40);
    return new Budget(Duration.ZERO, steps, 0, islands, rounds).withAnts(ants);
  }

  /** This budget with a set number of ants on each island. */
  public Budget withAnts(int ants) {
    requireFromOneTo("ants", ants, MOST_ANTS);
    return new Budget(time, steps, ants, islands, rounds);
  }

  private static void requireFromOneTo(String name, long value, long most) {
    if (value < 1 || value > most) {
      throw new BadInputException(
          "%s is %d; it must be %s."
              .formatted(name, value, value < 1 ? "at least 1" : "at most " + most));
    }
  }

  public boolean isTimed() {
    return steps == 0;
  }

  /** Zero for a budget in steps. */
  public Duration time() {
    return time;
  }

  /** Zero for a budget in time. */
  public long steps() {
    return steps;
  }

  /** Zero where the hardware decides. */
  public int ants() {
    return ants;
  }

  public int islands() {
    return islands;
  }

  public int rounds() {
    return rounds;
  }
}
