package myrmex.colony;

import java.util.Locale;

/** The four improvements on a plain ant colony. Each can be switched off. */
public enum Mechanism {
  /**
   * Min-min's schedule is the first incumbent, and its completion times set the first pheromone.
   */
  SEEDING,
  /** An ant's local update also moves the task's pheromone on neighbouring machines. */
  NEIGHBOURS,
  /**
   * Each ant revisits its choices in reverse, and deposits pheromone where that raises the level.
   */
  BIDIRECTIONAL,
  /** Ants see price times time, and a machine's price follows its excess demand. */
  PRICES;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
