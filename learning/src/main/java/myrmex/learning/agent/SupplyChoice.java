package myrmex.learning.agent;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.learning.allocator.QNetwork;
import myrmex.learning.sleep.Heat;
import myrmex.learning.sleep.RecentDemand;
import myrmex.learning.sleep.Servers;
import myrmex.learning.sleep.Thermostat;

/**
 * The choice of the supply's next level, at one step. A value is what a move saves from then on,
 * against staying. Its estimate assumes that the costs stay as they are now.
 */
final class SupplyChoice {
  static final List<String> NAMES =
      List.of(
          "estimate",
          "move",
          "move_x_to_best",
          "move_x_headroom",
          "move_x_forecast",
          "move_x_fullness",
          "move_x_supply");

  /** A value of 1 is this share of the room's power, for one step. */
  private static final double UNIT = 0.005;

  private final double[] costsW;
  private final int level;
  private final int ceiling;
  private final int stride;
  private final int best;
  private final double forecast;
  private final double fullness;

  /** The costs are those of {@link Thermostat#step}. */
  SupplyChoice(Servers servers, double[] costsW, double forecast) {
    Heat heat = servers.heat();
    this.costsW = costsW;
    this.ceiling = Math.max(0, Math.min(costsW.length - 1, Thermostat.level(heat.ceilingC())));
    this.level =
        Math.min(costsW.length - 1, Thermostat.level(heat.offsetC() + Thermostat.LEVEL_C / 2));
    this.stride =
        (int) Math.max(1, Math.round(servers.site().assumed().supplyStepC() / Thermostat.LEVEL_C));
    this.best = Thermostat.cheapest(Arrays.copyOf(costsW, ceiling + 1));
    this.forecast = forecast;
    this.fullness = servers.fullness();
  }

  /** The levels that one step can reach from a level: down, up, and toward the cheapest. */
  private int[] moves(int from) {
    int highest = Math.max(from - stride, Math.min(ceiling, from + stride));
    int lowest = Math.max(0, from - stride);
    return new int[] {
      Math.max(lowest, Math.min(highest, best)), Math.min(from, highest), lowest, highest
    };
  }

  private double costToSettle(int from) {
    double sum = 0;
    for (int at = from; at != best; at += Math.max(-stride, Math.min(stride, best - at))) {
      sum += costsW[at] - costsW[best];
    }
    return sum;
  }

  /** Large values are squashed, since only their sign matters. */
  private double value(double savedW) {
    double value = savedW / Math.max(1, UNIT * costsW[best]);
    return 3 * value / (3 + Math.abs(value));
  }

  private float[] encode(int to) {
    double move = (double) (to - level) / stride;
    return Inputs.of(
        value(costToSettle(level) - costToSettle(to)),
        move,
        move * (best - level) * Thermostat.LEVEL_C / 3,
        move * (ceiling - level) * Thermostat.LEVEL_C / 5,
        move * RecentDemand.scaled(forecast),
        move * (4 * fullness - 3),
        move * Thermostat.offsetC(level) / 4);
  }

  /** The offset to move toward. */
  double best(QNetwork network) {
    int chosen = level;
    double highest = Double.NEGATIVE_INFINITY;
    for (int to : moves(level)) {
      double value = to == level ? 0 : network.value(encode(to));
      if (value > highest) {
        chosen = to;
        highest = value;
      }
    }
    return Thermostat.offsetC(chosen);
  }

  /**
   * The true value of each move at the steps of an episode, by dynamic programming from its end.
   */
  static List<Experience> withHindsight(List<SupplyChoice> steps) {
    List<Experience> experience = new ArrayList<>();
    double[] later = new double[steps.get(0).costsW.length];
    for (int step = steps.size() - 1; step > 0; step--) {
      SupplyChoice next = steps.get(step);
      double[] after = later;
      double[] toGo =
          IntStream.range(0, later.length)
              .mapToDouble(
                  from ->
                      next.costsW[from]
                          + IntStream.of(next.moves(from))
                              .mapToDouble(to -> after[to])
                              .min()
                              .orElseThrow())
              .toArray();
      SupplyChoice now = steps.get(step - 1);
      IntStream.of(now.moves(now.level))
          .distinct()
          .filter(to -> to != now.level)
          .forEach(
              to ->
                  experience.add(
                      new Experience(
                          Decision.SUPPLY,
                          now.encode(to),
                          (float) now.value(toGo[now.level] - toGo[to]),
                          null)));
      later = toGo;
    }
    return experience;
  }
}
