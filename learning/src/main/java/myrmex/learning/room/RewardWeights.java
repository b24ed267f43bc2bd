package myrmex.learning.room;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import myrmex.core.BadInputException;

/**
 * The weights of an episode's reward. Its three terms are means, so rewards are comparable across
 * sizes of room and episode.
 *
 * @param perWatt the cost of each watt for each server, cooling included
 * @param perDegree the cost of each degree of the CPUs of servers that hold a job
 * @param perHotSpotPct the cost of each percent of servers that are hot spots
 * @param hotSpotC from this CPU temperature on, a server is a hot spot
 */
public record RewardWeights(double perWatt, double perDegree, double perHotSpotPct, double hotSpotC)
    implements Serializable {
  private static final List<SettingsFile.Setting> SETTINGS =
      List.of(
          weight("per_watt"),
          weight("per_degree"),
          weight("per_hot_spot_pct"),
          new SettingsFile.Setting("hot_spot_c", 0, 125, "in degrees Celsius, from 0 to 125"));

  private static SettingsFile.Setting weight(String name) {
    return new SettingsFile.Setting(name, 0, 1e6, "from 0 to a million");
  }

  /** Reads CSV with the columns {@code setting} and {@code value}. */
  public static RewardWeights read(InputStream in, String file) throws IOException {
    double[] given = SettingsFile.read(in, file, SETTINGS);
    if (given[0] + given[1] + given[2] == 0) {
      throw new BadInputException(file + " gives every weight as 0; at least one must be above 0.");
    }
    return new RewardWeights(given[0], given[1], given[2], given[3]);
  }

  double of(double wattsPerServer, double busyTempC, double hotSpotShare) {
    return -(perWatt * wattsPerServer + perDegree * busyTempC + perHotSpotPct * 100 * hotSpotShare);
  }
}
