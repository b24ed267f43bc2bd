package myrmex.colony.arrival;

import java.io.Serializable;

/**
 * What each task would do at the {@link Market}'s prices, if there were always room.
 *
 * @param bound no timeline has a lower mean wait
 * @param start for each task, its cheapest start
 * @param regret by task and type: by how many hundredths the task's cost rises on that type
 */
record Plan(double bound, double[] start, byte[] regret) implements Serializable {
  /** Higher regrets are not told apart. */
  static final int MOST_REGRET = 50;

  int regret(int task, int type) {
    return regret[task * (regret.length / start.length) + type];
  }
}
