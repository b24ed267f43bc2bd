package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * Looks for ever fewer fillings that cover all bundles. A step drops the filling that is missed
 * least, and takes the best one for some uncovered bundle. A bundle's weight rises while it is
 * uncovered.
 */
final class CoverSearch {
  /** A bundle's first weight is its price in these units. */
  private static final int WEIGHT_OF_HOST = 100;

  /** A filling that was dropped stays out for up to so many steps. */
  private static final int TABU = 5;

  private final int[][] fillings;
  private final int[][] fillingsOf;
  private final SplittableRandom random;
  private final IntArrayList chosen = new IntArrayList();
  private final IntArrayList uncovered = new IntArrayList();
  private final long[] weight;

  /** Of the chosen fillings that hold each bundle: their number, and the XOR of their places. */
  private final int[] covers;

  private final int[] coveredBy;

  /** The weight that only a chosen filling covers, or that another would newly cover. */
  private final long[] score;

  private final long[] changedAt;
  private long step;
  private long work;

  /** It starts from a dive. */
  CoverSearch(FractionalCover relaxed, SplittableRandom random) {
    this.random = random;
    fillings = relaxed.fillings;
    fillingsOf = relaxed.fillingsOf;
    score = new long[fillings.length];
    changedAt = new long[fillings.length];
    weight =
        Arrays.stream(relaxed.prices)
            .mapToLong(price -> 1 + (long) (WEIGHT_OF_HOST * price))
            .toArray();
    covers = new int[weight.length];
    coveredBy = new int[weight.length];
    for (int one = 0; one < weight.length; one++) {
      uncovered.add(one);
      addToAll(one, weight[one]);
    }
    for (int filling : relaxed.dive(random)) {
      take(filling);
    }
  }

  /**
   * Goes on for about so many comparisons.
   *
   * @return each bundle's host in the smallest cover that it met, if that is under so many
   */
  Optional<int[]> run(long comparisons, int hosts, int lowerBound) {
    int[] found = null;
    int fewest = hosts;
    int last = -1;
    for (long end = work + comparisons; work < end && fewest > lowerBound; ) {
      step++;
      if (uncovered.isEmpty() && chosen.size() < fewest) {
        found = placement();
        fewest = PackState.hostsOf(found);
        continue;
      }
      while (chosen.size() >= fewest - 1) {
        drop(last);
      }
      if (!uncovered.isEmpty()) {
        last = bestFor(uncovered.getInt(random.nextInt(uncovered.size())));
        take(last);
      }
      for (int place = 0; place < uncovered.size(); place++) {
        int one = uncovered.getInt(place);
        weight[one]++;
        addToAll(one, 1);
      }
    }
    return Optional.ofNullable(found);
  }

  private int[] placement() {
    int[] hostOf = new int[weight.length];
    for (int host = 0; host < chosen.size(); host++) {
      for (int one : fillings[chosen.getInt(host)]) {
        hostOf[one] = host;
      }
    }
    return hostOf;
  }

  /** Of equal ones, the one that has been left alone longest. */
  private int bestFor(int one) {
    int best = fillingsOf[one][random.nextInt(fillingsOf[one].length)];
    long most = -1;
    long before = step - random.nextInt(TABU);
    for (int filling : fillingsOf[one]) {
      if (score[filling] >= most
          && changedAt[filling] < before
          && (score[filling] > most || changedAt[filling] < changedAt[best])) {
        best = filling;
        most = score[filling];
      }
    }
    work += fillingsOf[one].length;
    return best;
  }

  private void drop(int barred) {
    int[] all = chosen.elements();
    int best = all[0] == barred && chosen.size() > 1 ? 1 : 0;
    long least = score[all[best]];
    for (int place = 1; place < chosen.size(); place++) {
      int filling = all[place];
      if (score[filling] <= least
          && filling != barred
          && (score[filling] < least || changedAt[filling] < changedAt[all[best]])) {
        best = place;
        least = score[filling];
      }
    }
    work += chosen.size();
    int filling = chosen.removeInt(best);
    changedAt[filling] = step;
    for (int one : fillings[filling]) {
      coveredBy[one] ^= filling;
      if (--covers[one] == 0) {
        uncovered.add(one);
        addToAll(one, weight[one]);
        score[filling] -= weight[one];
      } else if (covers[one] == 1) {
        score[coveredBy[one]] += weight[one];
      }
    }
  }

  private void take(int filling) {
    chosen.add(filling);
    changedAt[filling] = step;
    for (int one : fillings[filling]) {
      if (++covers[one] == 1) {
        uncovered.rem(one);
        addToAll(one, -weight[one]);
        score[filling] += weight[one];
      } else if (covers[one] == 2) {
        score[coveredBy[one]] -= weight[one];
      }
      coveredBy[one] ^= filling;
    }
  }

  private void addToAll(int one, long amount) {
    for (int filling : fillingsOf[one]) {
      score[filling] += amount;
    }
    work += fillingsOf[one].length;
  }
}
