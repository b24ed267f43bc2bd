package myrmex.benchmarks.harness;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import myrmex.colony.Budget;

/**
 * How {@code bin/myrmex} divides a time into islands and rounds on this machine's CPU. It is asked,
 * by way of a problem that needs no search, so that its rule is not kept twice.
 */
final class DefaultBudgets {
  private final Bench bench;
  private final Map<Duration, Budget> known = new HashMap<>();

  DefaultBudgets(Bench bench) {
    this.bench = bench;
  }

  Budget of(Duration time) throws IOException, InterruptedException {
    Budget budget = known.get(time);
    if (budget == null) {
      Path matrix = Files.writeString(bench.scratch("trivial.etc"), "1.0 2.0\n2.0 1.0\n");
      JsonNode settings =
          bench
              .myrmex(
                  "1g",
                  "schedule",
                  "--etc",
                  matrix,
                  "--time",
                  time.toMillis() + "ms",
                  "--device",
                  "cpu")
              .summary()
              .required("settings");
      budget =
          Budget.ofTime(
              time, settings.required("islands").asInt(), settings.required("rounds").asInt());
      known.put(time, budget);
    }
    return budget;
  }
}
