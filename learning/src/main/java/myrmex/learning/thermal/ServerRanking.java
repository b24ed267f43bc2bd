package myrmex.learning.thermal;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The order in which a scheduler should fill servers. */
public final class ServerRanking {
  /** The watts that one degree of CPU temperature counts as, unless another figure is chosen. */
  public static final double DEFAULT_WATTS_PER_DEGREE = 3;

  private ServerRanking() {}

  /** Indices into {@code servers}, by rising {@link #cost}. Equal servers keep their order. */
  public static int[] of(ThermalModel model, List<ServerModel> servers, double wattsPerDegree) {
    double[] costs =
        servers.stream().mapToDouble(server -> cost(model, server, wattsPerDegree)).toArray();
    return IntStream.range(0, costs.length)
        .boxed()
        .sorted(Comparator.comparingDouble(server -> costs[server]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /** Power + wattsPerDegree * CPU temperature, at full load in a half-loaded rack. */
  public static double cost(ThermalModel model, ServerModel server, double wattsPerDegree) {
    ThermalState full = model.steadyState(server, 1, 0.5);
    return full.powerW() + wattsPerDegree * full.tempC();
  }
}
