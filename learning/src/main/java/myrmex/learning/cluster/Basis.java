package myrmex.learning.cluster;

import java.util.Locale;

/** What curves are compared by. */
public enum Basis {
  /** When they rise and fall: see {@link Shaping}. */
  SHAPE,
  /** How they rise and fall, whenever that is: see {@link Traits}. */
  BEHAVIOUR;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
