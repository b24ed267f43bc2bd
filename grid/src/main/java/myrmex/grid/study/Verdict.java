package myrmex.grid.study;

import java.util.Locale;

/**
 * The proposed policy against its best rival, under one set of conditions.
 *
 * @param lead the paired difference over the seeds; positive if the proposed policy is better
 */
public record Verdict(Aggregate proposed, Aggregate rival, Estimate lead) {
  public enum Outcome {
    WINS,
    LEVEL,
    LOSES;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Level if the confidence interval of the lead contains 0. */
  public Outcome outcome() {
    return lead.mean() > lead.margin()
        ? Outcome.WINS
        : lead.mean() < -lead.margin() ? Outcome.LOSES : Outcome.LEVEL;
  }
}
