package myrmex.colony.timeline;

import java.io.Serializable;
import myrmex.colony.LowerBound;

/** A value of the objective that no timeline beats, and what proves it. */
public record Bound(double value, LowerBound.Source source) implements Serializable {
  /** The higher of the two; this one if they are equal. */
  public Bound max(Bound other) {
    return other.value > value ? other : this;
  }
}
