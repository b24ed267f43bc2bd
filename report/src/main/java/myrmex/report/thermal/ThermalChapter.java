package myrmex.report.thermal;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import myrmex.learning.allocator.PolicyComparison;
import myrmex.learning.room.Metric;
import myrmex.learning.room.RoomSize;
import myrmex.learning.thermal.ThermalFit;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The learned room, the allocator's training, and the comparison of policies. */
public final class ThermalChapter {

  private ThermalChapter() {}

  public static Section ofFit(FitResult result) {
    Section section =
        new Section("The machine room")
            .say(
                "A model of %s misses their power by %.1f W and their CPU temperature by %.2f °C, on the last fifth of the telemetry. A straight line for each server, fitted in the same way, misses by %.1f W and %.2f °C.",
                Words.count(result.servers(), "server"),
                result.mae().powerW(),
                result.mae().cpuTempC(),
                result.baselines().perServerRecent().powerW(),
                result.baselines().perServerRecent().cpuTempC());
    for (String metric : List.of("power_w", "cpu_temp_c")) {
      Map<String, Chart.Series> methods = new LinkedHashMap<>();
      for (ThermalFit.Score row : result.errors()) {
        String band = row.readings();
        if (row.metric().equals(metric) && band.startsWith("load ")) {
          methods
              .computeIfAbsent(
                  row.method().replace('_', ' '), name -> new Chart.Series(name, Chart.Style.BARS))
              .add(band.substring("load ".length()), row.mae());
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

  public static Section ofTrain(TrainResult result, ResultFiles files) throws IOException {
    Chart.Series network = new Chart.Series("Network", Chart.Style.LINE);
    Chart.Series greedy =
        new Chart.Series(result.sleep() == null ? "Greedy rule" : "Untrained", Chart.Style.DASHED);
    double untrained = result.untrainedReward();
    network.add(0, untrained);
    greedy.add(0, untrained);
    files.read(
        "learning-curve.csv",
        row -> {
          network.add(row.number("episodes"), row.number("reward"));
          greedy.add(row.number("episodes"), untrained);
        });
    return new Section("The allocator's training")
        .say(
            "Over %s, its reward went from %.2f to %.2f.",
            Words.count(result.episodes(), "simulated episode"), untrained, result.reward())
        .draw(
            new Chart(
                "Learning curve",
                "On fixed episodes of training days. More is better, and the best round is kept.",
                Chart.Axis.fromZero("Episodes"),
                Chart.Axis.of("Reward, in the weights' unit"),
                network,
                greedy));
  }

  public static Section ofEvaluate(EvaluateResult result, RoomSize room, ResultFiles files)
      throws IOException {
    EvaluateResult.Saving saving = result.simulatedSaving();
    double energy = saving.energyPct();
    double degrees = saving.meanBusyTempC();
    Section section =
        new Section("The policies compared")
            .say(
                "In simulation, the allocator uses %.1f%% %s energy than round-robin, and its busy servers are %.1f °C %s.",
                Math.abs(energy),
                energy >= 0 ? "less" : "more",
                Math.abs(degrees),
                degrees >= 0 ? "cooler" : "warmer");
    SleepEvaluation sleep = result.sleep();
    if (sleep == null) {
      section.say("In reward, %s.", result.verdict());
    }
    Chart.Series gains = new Chart.Series("Reward", Chart.Style.BARS);
    List<List<String>> rows = new ArrayList<>();
    for (String policy : result.policies().keySet()) {
      gains.add(
          policy,
          result.mean(policy, Metric.REWARD) - result.mean(saving.against(), Metric.REWARD));
      BiFunction<String, Metric, String> cell =
          (format, metric) -> String.format(Locale.ROOT, format, result.mean(policy, metric));
      rows.add(
          List.of(
              policy,
              cell.apply("%.2f", Metric.REWARD),
              cell.apply("%,.0f", Metric.IT_ENERGY_KWH),
              cell.apply("%,.0f", Metric.COOLING_ENERGY_KWH),
              cell.apply("%.2f", Metric.MEAN_BUSY_TEMP_C),
              cell.apply("%.2f", Metric.PEAK_TEMP_C),
              cell.apply("%,.0f", Metric.HOT_SPOT_HOURS),
              cell.apply("%,.0f", Metric.JOBS_FINISHED),
              Words.duration(result.mean(policy, Metric.MEAN_WAIT_S))));
    }
    drawRacks(result, room, files, section);
    section.draw(
        new Chart(
            "Reward over round-robin",
            "The mean of "
                + Words.count(result.seeds(), "episode")
                + ", on days that training never saw. More is better.",
            Chart.Axis.fromZero("Reward, in the weights' unit"),
            Chart.Axis.names("Policy"),
            gains));

    section.list(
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
            "Mean wait"),
        rows);
    return sleep == null ? section : SleepChapter.of(sleep).then(section);
  }

  private static void drawRacks(
      EvaluateResult result, RoomSize room, ResultFiles files, Section section) throws IOException {
    Map<String, Chart.Series> maps = new TreeMap<>();
    files.read(
        "servers.csv",
        row -> {
          if (List.of(PolicyComparison.DQN, result.simulatedSaving().against())
              .contains(row.text("policy"))) {
            maps.computeIfAbsent(
                    row.text("policy"), policy -> new Chart.Series(policy, Chart.Style.HEAT))
                .add(
                    row.text("rack"),
                    row.number("server") % room.serversPerRack(),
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
