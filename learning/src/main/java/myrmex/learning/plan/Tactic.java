package myrmex.learning.plan;

import java.io.Serializable;

/**
 * The shadow prices that a placement pays for what it does to later jobs.
 *
 * @param rent the share of a good server's advantage that a job pays for holding it
 * @param extension the share that it pays of keeping a server in use for longer, which others may
 *     join
 * @param hole the share of an idle server's power that it pays for the cores that it leaves free
 * @param heat a factor on the price of a hot spot
 */
public record Tactic(double rent, double extension, double hole, double heat)
    implements Serializable {
  /** For each component, the values that an ant chooses from. */
  private static final double[][] VALUES = {
    {0.5, 0.65, 0.8, 0.9, 1}, {0.4, 0.6, 0.8, 0.9, 1}, {0.15, 0.3, 0.45, 0.6, 0.9}, {1, 2, 3, 4, 6}
  };

  static final int PRICES = VALUES.length;
  static final int LEVELS = VALUES[0].length;

  /** The middle value of each, which suits a policy without hindsight. */
  public static final Tactic PLAIN = of(new int[] {2, 2, 2, 2});

  static Tactic of(int[] levels) {
    return new Tactic(
        VALUES[0][levels[0]], VALUES[1][levels[1]], VALUES[2][levels[2]], VALUES[3][levels[3]]);
  }
}
