package myrmex.learning.room;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.core.TextTable;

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
  private static final List<String> SETTINGS =
      List.of("per_watt", "per_degree", "per_hot_spot_pct", "hot_spot_c");
  private static final double LARGEST = 1e6;
  private static final double HOTTEST_C = 125;

  /** Reads CSV with the columns {@code setting} and {@code value}. */
  public static RewardWeights read(InputStream in, String file) throws IOException {
    Map<String, Double> values = new HashMap<>();
    try (TextTable table = TextTable.open(in, file, List.of("setting", "value"))) {
      for (TextTable.Row row; (row = table.next()) != null; ) {
        String setting = row.text("setting").orElse("").toLowerCase(Locale.ROOT);
        if (!SETTINGS.contains(setting)) {
          throw row.fault(
              "there is no setting %s; there are %s."
                  .formatted(BadInputException.quote(setting), String.join(", ", SETTINGS)));
        }
        double value = row.number("value");
        if (value < 0 || value > LARGEST) {
          throw row.outOfRange("value", "from 0 to a million");
        }
        if (setting.equals("hot_spot_c") && value > HOTTEST_C) {
          throw row.outOfRange("value", "in degrees Celsius, up to 125");
        }
        if (values.put(setting, value) != null) {
          throw row.fault(setting + " is given twice; keep one row.");
        }
      }
    }
    List<String> missing =
        SETTINGS.stream().filter(setting -> !values.containsKey(setting)).toList();
    if (!missing.isEmpty()) {
      throw new BadInputException(
          "%s has no row for %s.".formatted(file, String.join(", ", missing)));
    }
    double[] given =
        SETTINGS.stream().mapToDouble(setting -> values.getOrDefault(setting, 0.0)).toArray();
    if (given[0] + given[1] + given[2] == 0) {
      throw new BadInputException(file + " gives every weight as 0; at least one must be above 0.");
    }
    return new RewardWeights(given[0], given[1], given[2], given[3]);
  }

  double of(double wattsPerServer, double busyTempC, double hotSpotShare) {
    return -(perWatt * wattsPerServer + perDegree * busyTempC + perHotSpotPct * 100 * hotSpotShare);
  }
}
