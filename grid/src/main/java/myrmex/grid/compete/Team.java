package myrmex.grid.compete;

import java.util.ArrayList;
import java.util.List;

/**
 * A policy of {@code grid compete}.
 *
 * @param announces whether each scheduler tells all the others of each claim
 */
record Team(
    String name, int schedulers, boolean announces, boolean genetic, boolean byBranchWeight) {
  static final String COMPETE = "compete";

  static List<Team> all(List<Integer> sizes) {
    List<Team> teams = new ArrayList<>();
    teams.add(new Team("central", 1, false, false, true));
    teams.add(new Team("central-genetic", 1, false, true, true));
    sizes.forEach(size -> teams.add(new Team("coordinated-" + size, size, true, false, true)));
    sizes.forEach(size -> teams.add(new Team(COMPETE + "-" + size, size, false, false, true)));
    sizes.forEach(
        size ->
            teams.add(new Team(COMPETE + "-" + size + "-unweighted", size, false, false, false)));
    return teams;
  }
}
