package myrmex.learning.advice;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.learning.thermal.ServerModel;
import myrmex.learning.thermal.ThermalModel;
import myrmex.learning.thermal.ThermalState;

/**
 * A simulated room in which each server is either full or idle. All figures are means over time.
 *
 * @param powerW of all servers, without cooling
 * @param hotSpots how many servers are at or over the limit
 */
public record SteadyState(double powerW, double meanBusyTempC, double hotSpots) {
  /** The first servers are full, up to this share of them. */
  public static SteadyState inOrder(
      ThermalModel model, List<ServerModel> servers, double load, double hotSpotC) {
    double[] busy = new double[servers.size()];
    Arrays.setAll(busy, rank -> Math.max(0, Math.min(1, load * busy.length - rank)));
    return of(model, servers, busy, hotSpotC);
  }

  /** Every server is full for this share of the time. */
  public static SteadyState evenSpread(
      ThermalModel model, List<ServerModel> servers, double load, double hotSpotC) {
    double[] busy = new double[servers.size()];
    Arrays.fill(busy, load);
    return of(model, servers, busy, hotSpotC);
  }

  private static SteadyState of(
      ThermalModel model, List<ServerModel> servers, double[] busy, double hotSpotC) {
    Map<String, Double> rackLoads =
        IntStream.range(0, busy.length)
            .boxed()
            .collect(
                Collectors.groupingBy(
                    i -> servers.get(i).rack(), Collectors.averagingDouble(i -> busy[i])));
    double powerW = 0;
    double busyDegrees = 0;
    double hotSpots = 0;
    for (int i = 0; i < busy.length; i++) {
      ServerModel server = servers.get(i);
      double rack = Objects.requireNonNull(rackLoads.get(server.rack()));
      ThermalState full = model.steadyState(server, 1, rack);
      ThermalState idle = model.steadyState(server, 0, rack);
      powerW += busy[i] * full.powerW() + (1 - busy[i]) * idle.powerW();
      busyDegrees += busy[i] * full.tempC();
      hotSpots +=
          (full.tempC() >= hotSpotC ? busy[i] : 0) + (idle.tempC() >= hotSpotC ? 1 - busy[i] : 0);
    }
    return new SteadyState(powerW, busyDegrees / Arrays.stream(busy).sum(), hotSpots);
  }
}
