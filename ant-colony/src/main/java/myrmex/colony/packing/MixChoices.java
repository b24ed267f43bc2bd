package myrmex.colony.packing;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenCustomHashSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The mixes of host types that are better than the best placement's, and may be feasible. */
record MixChoices(PackProblem problem, int[] best) {
  /** The most hosts of one type that a near mix closes. */
  private static final int MOST_CLOSED = 6;

  /** With more types than this, a near mix closes hosts of only one. */
  private static final int FEW_TYPES = 8;

  /**
   * The mix on the way to the bound's whose cost is halfway to the last failure or the bound. Empty
   * if that closes under two hosts.
   */
  Optional<int[]> halfway(double failedAt) {
    int[] least = problem.leastCost().mix();
    double cost = problem.cost(best);
    double gap = cost - Math.min(problem.cost(least), problem.leastCost().bound());
    double perHost = cost / Arrays.stream(best).sum();
    double saving = Math.min(cost - failedAt, gap + perHost) / 2;
    int[] mix = new int[best.length];
    Arrays.setAll(
        mix,
        type -> (int) Math.ceil(best[type] + saving / gap * (least[type] - best[type]) - 1e-6));
    if (gap <= 0 || saving <= 0) {
      return Optional.empty();
    }
    // Where most types have only a host or two, rounding up loses the saving.
    boolean lost = saving > 2 * perHost && problem.cost(mix) > cost - saving / 2;
    return Optional.of(
            lost
                ? problem
                    .relaxation()
                    .withHeadroom((cost - saving) / problem.leastCost().bound(), problem.costs())
                : mix)
        .filter(other -> closedBy(other) > 1 && problem.cost(other) > failedAt)
        .filter(other -> isBetter(other) && problem.relaxation().admits(other));
  }

  int closedBy(int[] mix) {
    return IntStream.range(0, mix.length).map(type -> Math.max(0, best[type] - mix[type])).sum();
  }

  /**
   * Those that close a few hosts and open as many of another type as still leaves a gain, and the
   * bound's own. The ones with the most headroom come first.
   */
  List<int[]> near() {
    Set<int[]> mixes = new ObjectLinkedOpenCustomHashSet<>(IntArrays.HASH_STRATEGY);
    int types = best.length;
    for (int closed = 0; closed < types; closed++) {
      for (int count = 1; count <= Math.min(best[closed], MOST_CLOSED); count++) {
        int[] fewer = with(best, closed, -count);
        if (count == 1) {
          mixes.add(fewer);
        }
        addRefills(fewer, mixes);
        for (int also = 0; also < types && types <= FEW_TYPES; also++) {
          if (also != closed && best[also] > 0) {
            addRefills(with(fewer, also, -1), mixes);
          }
        }
      }
    }
    if (types > 1) {
      mixes.add(problem.leastCost().mix());
    }
    record Ranked(int[] mix, double headroom, double cost) {}
    ToDoubleFunction<int[]> headroom = problem.relaxation().headroomNear(best);
    return mixes.stream()
        .filter(this::isBetter)
        .map(mix -> new Ranked(mix, headroom.applyAsDouble(mix), problem.cost(mix)))
        .filter(one -> one.headroom > 0)
        .sorted(
            Comparator.<Ranked>comparingDouble(one -> -one.headroom)
                .thenComparingDouble(one -> -one.cost))
        .map(Ranked::mix)
        .toList();
  }

  private void addRefills(int[] fewer, Set<int[]> mixes) {
    double saved = problem.cost(best) - problem.cost(fewer);
    for (int type = 0; type < fewer.length; type++) {
      int opened =
          (int)
              Math.min(
                  problem.relaxation().most()[type] - fewer[type],
                  saved / problem.estate().types().get(type).cost() + 1e-6);
      if (fewer[type] == best[type] && opened > 0) {
        opened -= isBetter(with(fewer, type, opened)) ? 0 : 1;
        if (opened > 0) {
          mixes.add(with(fewer, type, opened));
        }
      }
    }
  }

  private boolean isBetter(int[] mix) {
    return problem.compare(mix, best) < 0;
  }

  private static int[] with(int[] mix, int type, int more) {
    int[] changed = mix.clone();
    changed[type] += more;
    return changed;
  }
}
