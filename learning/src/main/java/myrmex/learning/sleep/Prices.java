package myrmex.learning.sleep;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What heat and waiting are worth in power.
 *
 * @param hotSpotW the power that one hot server is as bad as
 * @param waitW the same for one job that is held up
 */
public record Prices(double hotSpotW, double waitW) implements Serializable {
  /** The prices of waiting at which a policy's curve has its points. */
  public static final List<Double> WAITS_W =
      IntStream.range(0, 7).mapToObj(step -> 150 * StrictMath.pow(3, step)).toList();

  /** Energy, with the heat and the waits at these prices. */
  public double costKwh(Tally tally) {
    return tally.energyKwh()
        + (hotSpotW * tally.hotSpotHours() + waitW * tally.addedWaitS() / 3600) / 1000;
  }

  /** Minus that cost, in watts for each server. */
  public double reward(Tally tally, Site site) {
    return -1000 * costKwh(tally) / (24 * tally.days() * site.servers());
  }
}
