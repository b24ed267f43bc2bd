package myrmex.colony;

import java.util.Locale;

/** A way to make a schedule. Whichever is used, prices prove its gap. */
public enum Algorithm {
  /** The improved ant colony. */
  COLONY,
  /** The Min-min heuristic, which is the colony's seed. */
  MIN_MIN;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
