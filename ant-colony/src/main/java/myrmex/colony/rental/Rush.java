package myrmex.colony.rental;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Optional;

/**
 * A span of time, and so the tasks that can neither start before it nor end after it. If they are
 * many, they need many VMs at once, and each of those is paid for a period at least.
 */
record Rush(double from, double until) implements Serializable {
  private static final int CUTS = 48;

  double length() {
    return until - from;
  }

  boolean holds(Terms terms, int task) {
    return terms.head()[task] >= from && terms.deadline() - terms.tail()[task] <= until;
  }

  /** The span short of the whole whose tasks need the most VMs, if that is more than all need. */
  static Optional<Rush> busiest(Terms terms) {
    double[] heads = cuts(terms.head());
    double[] tails = cuts(terms.tail());
    double[][] work = new double[heads.length + 1][tails.length + 1];
    for (int task = 0; task < terms.tasks(); task++) {
      double share = terms.workload().requests().share(task, terms.problem().fastestType(task));
      work[below(heads, terms.head()[task])][below(tails, terms.tail()[task])] +=
          share * terms.shortest()[task];
    }
    Rush busiest = null;
    double most = 0;
    for (int head = heads.length - 1; head >= 0; head--) {
      double row = 0;
      for (int tail = tails.length - 1; tail >= 0; tail--) {
        row += work[head][tail];
        work[head][tail] = row + work[head + 1][tail];
        Rush rush = new Rush(heads[head], terms.deadline() - tails[tail]);
        if (rush.length() > 1e-3 * terms.deadline() && work[head][tail] > most * rush.length()) {
          most = work[head][tail] / rush.length();
          busiest = rush;
        }
      }
    }
    return Optional.ofNullable(busiest).filter(rush -> rush.length() < terms.deadline());
  }

  /** The least of the values, and others at even steps through their order. */
  private static double[] cuts(double[] values) {
    double[] sorted = values.clone();
    Arrays.sort(sorted);
    double[] cuts = new double[CUTS];
    Arrays.setAll(cuts, i -> sorted[(int) ((long) i * sorted.length / CUTS)]);
    return Arrays.stream(cuts).distinct().toArray();
  }

  private static int below(double[] cuts, double value) {
    int found = Arrays.binarySearch(cuts, value);
    return found >= 0 ? found : -found - 2;
  }
}
