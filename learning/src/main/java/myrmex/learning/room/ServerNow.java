package myrmex.learning.room;

/**
 * A real server's present state, as its scheduler reports it.
 *
 * @param load its utilisation, from 0 to 1
 * @param heldS how much longer its jobs are expected to run
 */
public record ServerNow(int freeCores, double load, double heldS, Power power) {
  /** Whether it can start a job at once. */
  public enum Power {
    AWAKE,
    WAKING,
    ASLEEP
  }

  /** The share of its busy cores' time that is used. */
  public double utilisation(int cores) {
    return Math.min(1, load * cores / (cores - freeCores));
  }
}
