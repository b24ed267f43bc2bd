package myrmex.colony.rental;

import java.util.Arrays;

/**
 * How a task without a VM chooses one. It takes the cheapest on which it ends by its target, {@code
 * horizon − stretch × tail}, and otherwise the one on which it ends first.
 *
 * @param quota how many VMs of each type may be rented, unless a task fits none of them
 * @param horizon 0 makes every task end as early as it can
 * @param myopia 1 to see only what the task adds to the bill, and 0 to see only its share of a VM
 */
record Rule(int[] quota, double horizon, double stretch, double myopia) {
  /** Earliest finish time, on all VMs. */
  static Rule earliest(Terms terms) {
    int[] quota = new int[terms.types()];
    Arrays.setAll(quota, terms::quota);
    return earliest(quota);
  }

  static Rule earliest(int[] quota) {
    return new Rule(quota, 0, 0, 1);
  }

  Rule by(double otherHorizon, double otherStretch, double otherMyopia) {
    return new Rule(quota, otherHorizon, otherStretch, otherMyopia);
  }
}
