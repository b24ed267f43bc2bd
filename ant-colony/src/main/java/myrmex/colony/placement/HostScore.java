package myrmex.colony.placement;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;
import myrmex.colony.packing.Demands;
import org.apache.commons.math3.stat.StatUtils;

/**
 * How a host fares under the loads of its series.
 *
 * @param headroom the least share of any capacity that stays free; below 0 if it is overloaded
 * @param tightest the metric of which that is
 */
public record HostScore(int host, int overloadedSteps, double headroom, int tightest) {
  /** Of these hosts, the worst first. A series without a host is passed over. */
  public static List<HostScore> of(IntStream hosts, Demands demands, Estate estate, int[] hostOf) {
    Map<Integer, double[]> loads = demands.loads(hostOf);
    Map<Integer, int[]> overloaded = demands.overloadedStepsByHost(hostOf, estate);
    int steps = demands.times().length;
    return hosts
        .mapToObj(
            host -> {
              double[] load = loads.get(host);
              double fullest = 0;
              int tightest = 0;
              for (int metric = 0; load != null && metric < demands.metrics().size(); metric++) {
                double share =
                    StatUtils.max(load, metric * steps, steps) / estate.capacityOf(host)[metric];
                if (share > fullest) {
                  fullest = share;
                  tightest = metric;
                }
              }
              return new HostScore(
                  host, overloaded.getOrDefault(host, new int[0]).length, 1 - fullest, tightest);
            })
        .sorted(
            Comparator.comparingInt(HostScore::overloadedSteps)
                .reversed()
                .thenComparingDouble(HostScore::headroom))
        .toList();
  }

  public boolean isAtRisk() {
    return overloadedSteps > 0;
  }
}
