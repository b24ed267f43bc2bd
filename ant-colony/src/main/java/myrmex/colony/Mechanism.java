package myrmex.colony;

import java.util.Locale;

/** The four improvements on a plain ant colony. Each can be switched off. */
public enum Mechanism {
  /** Min-min's schedule is the first incumbent, and its completion times set the first trails. */
  SEEDING,
  /** An ant's local update also moves the task's trail on neighbouring machines. */
  NEIGHBOURS,
  /** Each ant retraces its path, decides again, and deposits what beats the trail there. */
  BIDIRECTIONAL,
  /** Ants see price times time, and a machine's price follows its excess demand. */
  PRICES;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
