package myrmex.colony.risk;

import it.unimi.dsi.fastutil.ints.Int2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.HostType;
import myrmex.colony.estate.Rules;

/** Proposes lists of hosts that cost more or less than a placement's, the most promising first. */
final class HostChoices {
  private static final int TYPES_OPENED = 4;
  private static final int MOST_CHEAPER = 8;

  /**
   * So many of the lightest hosts of a type are tried in turn, where rules or moves may bar one.
   */
  private static final int HOSTS_TRIED = 3;

  /** Of a way to save: the hosts that are left, and the capacity lost for each unit saved. */
  private record Saving(int[] hosts, int skipped, double loss) {}

  private final RiskProblem problem;
  private final Estate estate;
  private final Set<Integer> pinnedTo;

  /** Of each type: the share of the estate's busiest load that one host holds. */
  private final double[] worth;

  HostChoices(RiskProblem problem) {
    this.problem = problem;
    estate = problem.estate;
    pinnedTo =
        problem.rules.of(Rules.Pin.class).stream().map(Rules.Pin::host).collect(Collectors.toSet());
    int size = problem.loads.size();
    double[] total = Rows.sum(problem.loads.means(), problem.bySize);
    double[] need =
        IntStream.range(0, total.length / size)
            .mapToDouble(
                metric -> Arrays.stream(total, metric * size, (metric + 1) * size).max().orElse(0))
            .toArray();
    worth = estate.types().stream().mapToDouble(type -> shareHeld(type, need)).toArray();
  }

  /** A metric that a type lacks, such as GPUs, is left to the other types. */
  static double shareHeld(HostType type, double[] need) {
    return IntStream.range(0, need.length)
        .filter(metric -> need[metric] > 0 && type.capacity()[metric] > 0)
        .mapToDouble(metric -> type.capacity()[metric] / need[metric])
        .min()
        .orElse(0);
  }

  /** With more hosts of one type: at least one, for about this share of the cost. */
  List<int[]> dearer(int[] hosts, double share) {
    double spent = share * Arrays.stream(hosts).mapToDouble(estate::costOf).sum();
    List<int[]> choices =
        IntStream.range(0, worth.length)
            .boxed()
            .sorted(Comparator.comparingDouble(type -> -worth[type] / costOf(type)))
            .map(
                type ->
                    joined(
                        hosts,
                        unused(
                            hosts,
                            type,
                            (int)
                                Math.max(
                                    1, Math.min(share * hosts.length * 4, spent / costOf(type))))))
            .filter(more -> more.length > hosts.length)
            .toList();
    return choices.subList(0, Math.min(choices.size(), share == 0 ? choices.size() : TYPES_OPENED));
  }

  /** Without so many hosts of one type, or with so many of another type in place of some. */
  List<int[]> cheaper(Candidate candidate, int count) {
    int[] hosts = candidate.used();
    List<Integer> closable = easiestFirst(candidate);
    boolean hindered = problem.migration != null || !problem.rules.all().isEmpty();
    List<Saving> savings = new ArrayList<>();
    for (int type = 0; type < worth.length; type++) {
      int closing = type;
      List<Integer> own = closable.stream().filter(host -> estate.typeOf(host) == closing).toList();
      for (int skipped = 0; skipped < (count == 1 && hindered ? HOSTS_TRIED : 1); skipped++) {
        if (skipped + count <= own.size() && count < hosts.length) {
          savings.add(
              new Saving(
                  without(hosts, own.subList(skipped, skipped + count)),
                  skipped,
                  worth[type] / costOf(type)));
        }
      }
      for (int other = 0; other < worth.length && !own.isEmpty(); other++) {
        double closed = Math.floor(count * costOf(other) / costOf(type) + Rules.ROUNDING) + 1;
        int[] opened = other == type ? new int[0] : unused(hosts, other, count);
        if (opened.length == count && closed <= own.size()) {
          savings.add(
              new Saving(
                  joined(without(hosts, own.subList(0, (int) closed)), opened),
                  0,
                  (closed * worth[type] - count * worth[other])
                      / (closed * costOf(type) - count * costOf(other))));
        }
      }
    }
    return savings.stream()
        .sorted(Comparator.comparingInt(Saving::skipped).thenComparingDouble(Saving::loss))
        .limit(MOST_CHEAPER)
        .map(Saving::hosts)
        .toList();
  }

  /** By the moves that it takes to empty them, and then by their load. */
  private List<Integer> easiestFirst(Candidate candidate) {
    Int2DoubleOpenHashMap effort = new Int2DoubleOpenHashMap();
    Int2DoubleOpenHashMap load = new Int2DoubleOpenHashMap();
    for (int one = 0; one < candidate.hostOf().length; one++) {
      int host = candidate.hostOf()[one];
      effort.addTo(host, problem.effortOf(one, Estate.NONE) - problem.effortOf(one, host));
      load.addTo(host, problem.sizes[one]);
    }
    return Arrays.stream(candidate.used())
        .boxed()
        .filter(host -> !pinnedTo.contains(host))
        .sorted(
            Comparator.<Integer>comparingDouble(host -> effort.get(host.intValue()))
                .thenComparingDouble(host -> load.get(host.intValue())))
        .toList();
  }

  private double costOf(int type) {
    return estate.types().get(type).cost();
  }

  private int[] unused(int[] hosts, int type, int most) {
    return estate
        .hostsOf(type)
        .filter(host -> Arrays.binarySearch(hosts, host) < 0)
        .limit(most)
        .toArray();
  }

  private static int[] joined(int[] hosts, int[] more) {
    return IntStream.concat(Arrays.stream(hosts), Arrays.stream(more)).sorted().toArray();
  }

  private static int[] without(int[] hosts, List<Integer> closed) {
    Set<Integer> gone = Set.copyOf(closed);
    return Arrays.stream(hosts).filter(host -> !gone.contains(host)).toArray();
  }
}
