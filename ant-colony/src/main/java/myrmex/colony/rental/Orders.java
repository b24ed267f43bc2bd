package myrmex.colony.rental;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import myrmex.colony.Indices;
import myrmex.colony.Timeline;

/** Orders of tasks in which parents come first. */
final class Orders {
  private Orders() {}

  /** The longest way to the end first, as HEFT has it; by release where tasks have one. */
  static int[] byRank(Terms terms) {
    boolean byRelease = terms.workload().hasReleaseTimes() && !terms.workload().hasDependencies();
    return by(
        terms,
        task -> (byRelease ? terms.head()[task] : 0) - terms.shortest()[task] - terms.tail()[task]);
  }

  static int[] byStart(Terms terms, Timeline timeline) {
    return by(terms, timeline::start);
  }

  /** By a key that is never lower for a child than for its parent. */
  private static int[] by(Terms terms, IntToDoubleFunction key) {
    int[] parentsFirst = terms.workload().order();
    return Arrays.stream(
            Indices.sortedBy(parentsFirst.length, i -> key.applyAsDouble(parentsFirst[i]) + 0.0))
        .map(i -> parentsFirst[i])
        .toArray();
  }
}
