package myrmex.learning.sleep;

import java.io.Serializable;
import java.util.OptionalDouble;
import java.util.stream.IntStream;

/**
 * What each supply temperature would cost: the room's power, and a price for each hot spot. The
 * price rises while the room has had more hot spots than round-robin would have had on the same
 * jobs, and falls while it has had fewer.
 */
public final class Thermostat {
  /** The distance between the offsets that it knows. */
  public static final double LEVEL_C = 0.25;

  /** It aims at this share of round-robin's hot-spot hours. */
  private static final double AIM = 0.92;

  /** The price stays within e to this power of its base. */
  private static final double REACH = 3;

  /** The factor by which each level that is too warm for the aim costs more than the one below. */
  private static final double TOO_WARM = 1.01;

  /** The range of its base. */
  private static final double LEAST_W = 10;

  private static final double MOST_W = 1000;

  /**
   * The price of heat.
   *
   * @param hotSpotW the power that one hot server is as bad as, while the room is on its aim
   * @param swingHours for each server: so many hot-spot hours over the aim multiply the price by e
   */
  public record Price(double hotSpotW, double swingHours) implements Serializable {}

  private final Price price;
  private final Replay replay;
  private final double[] coolingFactors;
  private double hotHours;
  private int steps;
  private double meanDeviation;

  /** For one episode. */
  public Thermostat(Site site, Price price, Replay replay) {
    this.price = price;
    this.replay = replay;
    this.coolingFactors =
        IntStream.rangeClosed(0, level(site.warmestOffsetC()))
            .mapToDouble(level -> site.coolingFactor(offsetC(level)))
            .toArray();
  }

  public static double offsetC(int level) {
    return Site.COLDEST_OFFSET_C + level * LEVEL_C;
  }

  /** The highest that is not above this offset. */
  public static int level(double offsetC) {
    return (int) Math.floor((offsetC - Site.COLDEST_OFFSET_C) / LEVEL_C);
  }

  /** Its base, corrected by the mean deviation so far. */
  public Price settled() {
    double hotSpotW = price.hotSpotW() * StrictMath.exp(meanDeviation);
    return new Price(Math.max(LEAST_W, Math.min(MOST_W, hotSpotW)), price.swingHours());
  }

  /** Counts the step that ends now. Returns the costs in watts, for each level from the coldest. */
  public double[] step(Servers servers) {
    double deviation = 0;
    if (servers.nowS() > 0) {
      hotHours += servers.heat().hotSpots() * (double) Heat.STEP_S / 3600;
      double over = hotHours - AIM * replay.baselineHotHours(servers.nowS());
      double swing = price.swingHours() * servers.site().servers();
      deviation = Math.max(-REACH, Math.min(REACH, over / swing));
      meanDeviation += (deviation - meanDeviation) / ++steps;
    }
    double[] costs = costs(servers, price.hotSpotW() * StrictMath.exp(deviation));
    // Far over the aim, bursts are outrunning the cooling, so it also stays colder while nothing is
    // hot.
    int warmest = (int) ((costs.length - 1) * (1 - Math.max(0, deviation - 1) / (REACH - 1)));
    for (int level = warmest + 1; level < costs.length; level++) {
      costs[level] = Math.max(costs[level], costs[level - 1] * TOO_WARM);
    }
    return costs;
  }

  private double[] costs(Servers servers, double hotSpotW) {
    Heat heat = servers.heat();
    Site site = servers.site();
    double[] costs = new double[coolingFactors.length];
    double levelsPerDegree = 1 / (site.inlet().degreesPerC() * LEVEL_C);
    double now = (heat.offsetC() - Site.COLDEST_OFFSET_C) / LEVEL_C;
    for (int server = servers.asleep().nextClearBit(0);
        server < site.servers();
        server = servers.asleep().nextClearBit(server + 1)) {
      double hotFrom = now + (site.hotSpotC() - heat.tempC(server)) * levelsPerDegree;
      if (hotFrom <= costs.length - 1) {
        costs[Math.max(0, (int) Math.ceil(hotFrom))] += hotSpotW;
      }
    }
    double hotW = 0;
    for (int level = 0; level < costs.length; level++) {
      hotW += costs[level];
      costs[level] = hotW + heat.totalWAt(offsetC(level), coolingFactors[level]);
    }
    return costs;
  }

  /** The level with the least of these costs. */
  public static int cheapest(double[] costs) {
    int best = 0;
    for (int level = 1; level < costs.length; level++) {
      best = costs[level] < costs[best] ? level : best;
    }
    return best;
  }

  /** A {@link #step}, and the offset that costs least now. */
  public OptionalDouble steer(Servers servers) {
    return OptionalDouble.of(offsetC(cheapest(step(servers))));
  }
}
