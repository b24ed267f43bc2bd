package myrmex.colony.risk;

import java.util.Arrays;

/**
 * A placement of bundles, with its score.
 *
 * @param risk the expected share of overloaded host-steps
 * @param excess the risk that could be avoided, in units of the most that is allowed
 */
record Candidate(int[] hostOf, int hosts, double cost, double risk, double excess) {
  boolean holds() {
    return excess <= 1;
  }

  /** The numbers of its hosts, ascending. */
  int[] used() {
    return Arrays.stream(hostOf).distinct().sorted().toArray();
  }
}
