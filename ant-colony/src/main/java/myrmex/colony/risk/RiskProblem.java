package myrmex.colony.risk;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.IntStream;
import myrmex.colony.estate.Bundles;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Migration;
import org.jspecify.annotations.Nullable;

/** What is to be placed where, and at what risk. Its placements are of {@link Bundles}. */
final class RiskProblem {
  /** However safe the others are, no host's risk may exceed the root of this times the target. */
  private static final double WORST_HOST = 2.5;

  final Estate estate;
  final Rules rules;
  final Bundles bundles;
  final Scenarios loads;
  final @Nullable Migration migration;
  final double target;

  /** The bundles, from the largest. */
  final int[] bySize;

  /** Of each bundle: the largest share of the largest host that it may well need. */
  final double[] sizes;

  private final double[][] meanLoads;
  private final double correction;
  private final double meanMoveSize;

  /**
   * The risk that each bundle has even alone, on the type that suits it best; or with the others
   * that are pinned to its host.
   */
  private final double[] alone;

  /**
   * Bundles the series.
   *
   * @param correction how many times the scenarios' risk is expected to come
   */
  RiskProblem(
      Scenarios ofSeries,
      Estate estate,
      Rules rules,
      @Nullable Migration migration,
      double target,
      double correction) {
    this.estate = estate;
    this.rules = rules;
    this.migration = migration;
    this.target = target;
    this.correction = correction;
    bundles = Bundles.of(rules, ofSeries.means().size());
    loads = ofSeries.of(bundles);
    double[] largest = estate.largest();
    meanLoads = new double[bundles.size()][largest.length];
    for (int one = 0; one < meanLoads.length; one++) {
      for (int metric = 0; metric < largest.length; metric++) {
        meanLoads[one][metric] = Math.min(largest[metric], loads.meanOf(one, metric));
      }
    }
    sizes = IntStream.range(0, bundles.size()).mapToDouble(one -> sizeOf(one, largest)).toArray();
    bySize =
        IntStream.range(0, sizes.length)
            .boxed()
            .sorted(Comparator.comparingDouble(one -> -sizes[one]))
            .mapToInt(Integer::intValue)
            .toArray();
    alone =
        IntStream.range(0, sizes.length)
            .mapToDouble(
                one ->
                    estate.types().stream()
                        .mapToDouble(type -> riskOf(new int[] {one}, type.capacity()))
                        .min()
                        .orElseThrow())
            .toArray();
    int[] pinnedTo = new int[sizes.length];
    Arrays.fill(pinnedTo, Estate.NONE);
    rules
        .of(Rules.Pin.class)
        .forEach(pin -> pinnedTo[bundles.bundleOf()[pin.series()]] = pin.host());
    Rows.byHost(pinnedTo)
        .forEach(
            (host, pinned) -> {
              double risk = riskOf(pinned, estate.capacityOf(host));
              Arrays.stream(pinned).forEach(one -> alone[one] = risk);
            });
    meanMoveSize = migration == null ? 0 : Arrays.stream(migration.sizes()).average().orElse(0);
  }

  private double sizeOf(int one, double[] largest) {
    double[] mean = loads.means().get(one);
    double[] variance = loads.variances().get(one);
    return IntStream.range(0, mean.length)
        .filter(place -> largest[place / loads.size()] > 0)
        .mapToDouble(
            place -> (mean[place] + Math.sqrt(variance[place])) / largest[place / loads.size()])
        .max()
        .orElse(0);
  }

  /** A risk times the correction while it is small, and never above 1. */
  static double corrected(double risk, double correction) {
    return -StrictMath.expm1(correction * StrictMath.log1p(-risk));
  }

  private double riskOf(int[] some, double[] capacity) {
    return corrected(loads.riskOf(some, capacity), correction);
  }

  /** The target before the correction. */
  double rawTarget() {
    return target / correction;
  }

  /** Scores a placement. The risk that a bundle has even alone does not count against it. */
  Candidate score(int[] hostOf) {
    SortedMap<Integer, int[]> members = Rows.byHost(hostOf);
    double sum = 0;
    double avoidable = 0;
    double worst = 0;
    for (Map.Entry<Integer, int[]> host : members.entrySet()) {
      int[] own = host.getValue();
      double risk = riskOf(own, estate.capacityOf(host.getKey()));
      double inherent = Arrays.stream(own).mapToDouble(one -> alone[one]).max().orElseThrow();
      double counted = inherent > target ? Math.max(0, risk - inherent) : risk;
      sum += risk;
      avoidable += counted;
      worst = Math.max(worst, counted);
    }
    return new Candidate(
        hostOf,
        members.size(),
        estate.cost(hostOf),
        sum / members.size(),
        Math.max(avoidable / members.size(), worst * worst / WORST_HOST) / target);
  }

  /** The series that have more than the target's risk even alone, from the riskiest. */
  int[] seriesAtRiskAlone() {
    return IntStream.range(0, alone.length)
        .filter(one -> alone[one] > target)
        .boxed()
        .sorted(Comparator.comparingDouble(one -> -alone[one]))
        .flatMapToInt(one -> Arrays.stream(bundles.members().get(one)))
        .toArray();
  }

  /** Whether a host has a bundle's mean load of every metric. One without GPUs has not. */
  boolean suits(int one, int host) {
    double[] capacity = estate.capacityOf(host);
    for (int metric = 0; metric < capacity.length; metric++) {
      if (meanLoads[one][metric] > Scenarios.withRounding(capacity[metric])) {
        return false;
      }
    }
    return true;
  }

  /** How many of a bundle's series have moved, if it is on this host. */
  int movesOf(int one, int host) {
    int moves = 0;
    if (migration != null) {
      for (int member : bundles.members().get(one)) {
        moves += migration.hasMoved(member, host) ? 1 : 0;
      }
    }
    return moves;
  }

  /** What those moves weigh: 1 for a series of the mean size, and half of that for the smallest. */
  double effortOf(int one, int host) {
    double effort = 0;
    if (migration != null) {
      for (int member : bundles.members().get(one)) {
        if (migration.hasMoved(member, host)) {
          effort += meanMoveSize == 0 ? 1 : (1 + migration.sizes()[member] / meanMoveSize) / 2;
        }
      }
    }
    return effort;
  }

  int mostMoves() {
    return migration == null ? Integer.MAX_VALUE : migration.mostMoves();
  }
}
