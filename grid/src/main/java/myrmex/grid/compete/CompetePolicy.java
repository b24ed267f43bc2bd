package myrmex.grid.compete;

import java.util.ArrayList;
import java.util.List;

/**
 * A policy of {@code grid compete}.
 *
 * @param announces whether each scheduler tells all the others of each claim
 */
record CompetePolicy(
    String name, int schedulers, boolean announces, boolean genetic, boolean byBranchWeight) {
  static final String COMPETE = "compete";

  static List<CompetePolicy> all(List<Integer> sizes) {
    List<CompetePolicy> policies = new ArrayList<>();
    policies.add(new CompetePolicy("central", 1, false, false, true));
    policies.add(new CompetePolicy("central-genetic", 1, false, true, true));
    sizes.forEach(
        size -> policies.add(new CompetePolicy("coordinated-" + size, size, true, false, true)));
    sizes.forEach(
        size -> policies.add(new CompetePolicy(COMPETE + "-" + size, size, false, false, true)));
    sizes.forEach(
        size ->
            policies.add(
                new CompetePolicy(
                    COMPETE + "-" + size + "-unweighted", size, false, false, false)));
    return policies;
  }
}
