package myrmex.learning;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.RoundingMode;
import myrmex.core.BadInputException;
import myrmex.core.Curve;

/** The share of each curve's points, at its end, that is kept back from learning. */
public record Holdout(double share) implements Serializable {
  public Holdout {
    if (!(share >= 0 && share < 1)) {
      throw new BadInputException(
          "--holdout is "
              + share
              + "; it must be at least 0 and under 1, such as 0.2 for the last 20%.");
    }
  }

  /** How many of so many points come before those kept back, whose number is rounded up. */
  public int known(int points) {
    // In binary, 0.2 times 15 is just over 3.
    BigDecimal kept = BigDecimal.valueOf(share).multiply(BigDecimal.valueOf(points));
    return points - kept.setScale(0, RoundingMode.CEILING).intValueExact();
  }

  /** The curve without what is kept back. */
  public Curve known(Curve curve) {
    return curve.slice(0, known(curve.size()));
  }
}
