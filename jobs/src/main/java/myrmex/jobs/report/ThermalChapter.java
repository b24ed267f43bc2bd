package myrmex.jobs.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** The learned room, the allocator's training, and the comparison of policies. */
public final class ThermalChapter {
  private static final String USUAL = "round-robin";
  private static final List<String> FIGURES =
      List.of(
          "reward",
          "it_energy_kwh",
          "cooling_energy_kwh",
          "mean_busy_temp_c",
          "peak_temp_c",
          "hot_spot_hours",
          "jobs_finished",
          "mean_wait_s");

  private ThermalChapter() {}

  public static Section ofFit(StoredResult result) {
    Section section =
        new Section("The machine room")
            .say(
                "A model of %s misses their power by %.1f W and their CPU temperature by %.2f °C, on the last fifth of the telemetry. A straight line for each server, fitted in the same way, misses by %.1f W and %.2f °C.",
                Words.count(result.at("/servers").asLong(), "server"),
                result.at("/mae/power_w").asDouble(),
                result.at("/mae/cpu_temp_c").asDouble(),
                result.at("/baselines/per_server_recent/power_w").asDouble(),
                result.at("/baselines/per_server_recent/cpu_temp_c").asDouble());
    for (String metric : List.of("power_w", "cpu_temp_c")) {
      Map<String, Chart.Series> methods = new LinkedHashMap<>();
      for (JsonNode row : result.at("/errors")) {
        String band = row.path("readings").asText();
        if (row.path("metric").asText().equals(metric) && band.startsWith("load ")) {
          methods
              .computeIfAbsent(
                  row.path("method").asText().replace('_', ' '),
                  name -> new Chart.Series(name, Chart.Style.BARS))
              .add(band.substring("load ".length()), row.path("mae").asDouble(Double.NaN));
        }
      }
      section.draw(
          new Chart(
              "Error in " + (metric.equals("power_w") ? "power" : "temperature") + ", by load",
              "The mean absolute error. errors.csv says how many points each band has.",
              Chart.Axis.names("CPU utilisation, %"),
              Chart.Axis.fromZero(Words.metric(metric)),
              List.copyOf(methods.values()),
              false));
    }
    return section;
  }

  public static Section ofTrain(StoredResult result) throws IOException {
    Chart.Series network = new Chart.Series("Network", Chart.Style.LINE);
    Chart.Series greedy = new Chart.Series("Greedy rule", Chart.Style.DASHED);
    double untrained = result.at("/untrained_reward").asDouble();
    network.add(0, untrained);
    greedy.add(0, untrained);
    result.read(
        "learning-curve.csv",
        row -> {
          network.add(row.number("episodes"), row.number("reward"));
          greedy.add(row.number("episodes"), untrained);
        });
    return new Section("The allocator's training")
        .say(
            "Over %s, its reward went from %.2f to %.2f.",
            Words.count(result.at("/episodes").asLong(), "simulated episode"),
            untrained,
            result.at("/reward").asDouble())
        .draw(
            new Chart(
                "Learning curve",
                "On one fixed episode of training days. More is better, and the best round is kept.",
                Chart.Axis.fromZero("Episodes"),
                Chart.Axis.of("Reward, in the weights' unit"),
                network,
                greedy));
  }

  public static Section ofEvaluate(StoredResult result) throws IOException {
    double energy = result.at("/simulated_saving/energy_pct").asDouble();
    double degrees = result.at("/simulated_saving/mean_busy_temp_c").asDouble();
    Section section =
        new Section("The policies compared")
            .say(
                "In simulation, the allocator uses %.1f%% %s energy than round-robin, and its busy servers are %.1f °C %s. In reward, %s.",
                Math.abs(energy),
                energy >= 0 ? "less" : "more",
                Math.abs(degrees),
                degrees >= 0 ? "cooler" : "warmer",
                result.at("/verdict").asText());
    Chart.Series gains = new Chart.Series("Reward", Chart.Style.BARS);
    List<List<String>> rows = new ArrayList<>();
    for (Map.Entry<String, JsonNode> policy : result.at("/policies").properties()) {
      gains.add(
          policy.getKey(),
          policy.getValue().path("reward").asDouble()
              - result.at("/policies/" + USUAL + "/reward").asDouble());
      rows.add(
          Stream.concat(
                  Stream.of(policy.getKey()),
                  FIGURES.stream()
                      .map(
                          figure ->
                              String.format(
                                  Locale.ROOT,
                                  figure.matches("reward|.*_c") ? "%.2f" : "%,.0f",
                                  policy.getValue().path(figure).asDouble())))
              .toList());
    }
    drawRacks(result, section);
    section.draw(
        new Chart(
            "Reward over round-robin",
            "The mean of "
                + Words.count(result.at("/seeds").asLong(), "episode")
                + ", on days that training never saw. More is better.",
            Chart.Axis.fromZero("Reward, in the weights' unit"),
            Chart.Axis.names("Policy"),
            gains));

    return section.list(
        "Each policy's means",
        List.of(
            "Policy",
            "Reward",
            "IT, kWh",
            "Cooling, kWh",
            "Busy servers, °C",
            "Peak, °C",
            "Hot-spot hours",
            "Jobs finished",
            "Wait, s"),
        rows);
  }

  private static void drawRacks(StoredResult result, Section section) throws IOException {
    Map<String, Chart.Series> maps = new TreeMap<>();
    result.read(
        "servers.csv",
        row -> {
          if (List.of("dqn", USUAL).contains(row.text("policy"))) {
            maps.computeIfAbsent(
                    row.text("policy"), policy -> new Chart.Series(policy, Chart.Style.HEAT))
                .add(
                    row.text("rack"),
                    row.number("server") % result.at("/room/servers_per_rack").asInt(1),
                    row.number("cpu_temp_c"));
          }
        });
    maps.forEach(
        (policy, map) ->
            section.draw(
                new Chart(
                    "Racks under " + policy,
                    "Each server's mean CPU temperature in the first episode. All heat maps share one scale.",
                    Chart.Axis.names("Rack"),
                    Chart.Axis.names("Server in its rack"),
                    map)));
  }
}
