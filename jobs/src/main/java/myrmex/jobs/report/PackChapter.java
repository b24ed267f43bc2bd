package myrmex.jobs.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import myrmex.jobs.stage.StoredResult;
import myrmex.report.Chart;
import myrmex.report.Section;
import myrmex.report.Words;

/** The hosts that a packing saves, their loads, and the backtest's hosts against risk. */
public final class PackChapter {
  private static final int MOST_HOSTS_DRAWN = 100;
  private static final int MOST_TIMES = 300;

  private PackChapter() {}

  public static Section ofPlacement(StoredResult result) throws IOException {
    int hosts = result.at("/hosts").asInt();
    int peaks = result.at("/baselines/ffd_peaks").asInt();
    int curves = result.at("/baselines/ffd_curves").asInt();
    Section section =
        new Section("The packing")
            .say(
                "By %s, %s fit on %s, and no placement needs fewer than %,d. A greedy packing needs %,d by peaks, and %,d by curves.",
                result.at("/basis").asText(),
                Words.count(result.at("/series").asLong(), "series", "series"),
                Words.count(hosts, "host"),
                result.at("/lower_bound").asInt(),
                peaks,
                curves);
    for (String key : List.of("/unforecast", "/ended", "/caution")) {
      if (result.at(key).isTextual()) {
        section.say("%s", Words.sentence(result.at(key).asText()));
      }
    }
    Chart.Series bars = new Chart.Series("Hosts", Chart.Style.BARS);
    ObjIntConsumer<String> bar =
        (name, count) -> bars.add(name + ": " + Words.figure(count), count);
    if (result.at("/moves").isNumber()) {
      section.say(
          "It takes %s from the %s that are running.",
          Words.count(result.at("/moves").asLong(), "move"),
          Words.count(result.at("/hosts_before").asLong(), "host"));
      bar.accept("Running now", result.at("/hosts_before").asInt());
    } else if (hosts < peaks) {
      section.say(
          "That saves %s against peaks, or %s.",
          Words.count((long) peaks - hosts, "host"), Words.percent(1 - (double) hosts / peaks));
    }
    bar.accept("First fit, by peaks", peaks);
    bar.accept("First fit, by curves", curves);
    bar.accept("This packing", hosts);
    bar.accept("Lower bound", result.at("/lower_bound").asInt());
    section.draw(
        new Chart(
            "Hosts needed",
            "Fewer is better.",
            Chart.Axis.fromZero("Hosts"),
            Chart.Axis.names("Method"),
            bars));
    for (int metric = 0; metric < result.at("/settings/metrics").size(); metric++) {
      section.draw(loads(result, metric));
    }
    return section;
  }

  /** A point is the highest load of the steps that it stands for. */
  private static Chart loads(StoredResult result, int number) throws IOException {
    String metric = result.at("/settings/metrics/" + number).asText();
    int steps = result.at("/steps").asInt();
    int points = Math.min(steps, MOST_TIMES);
    double[] times = new double[points];
    Map<String, double[]> highest = new LinkedHashMap<>();
    long[] rows = {0};
    result.read(
        "loads.csv",
        row -> {
          int point = (int) (rows[0]++ % steps * points / steps);
          if (highest.size() < MOST_HOSTS_DRAWN || highest.containsKey(row.text("host"))) {
            double[] own = highest.computeIfAbsent(row.text("host"), host -> new double[points]);
            own[point] = Math.max(own[point], row.number("sum_" + metric));
            times[point] = row.number("time");
          }
        });
    Chart.Axis x = Words.timeAxis((long) times[points - 1]);
    List<Chart.Series> lines = new ArrayList<>();
    BiConsumer<Chart.Series, IntToDoubleFunction> draw =
        (line, value) -> {
          IntStream.range(0, points)
              .forEach(
                  point -> line.add(Words.timeOn(x, times[point]), value.applyAsDouble(point)));
          lines.add(line);
        };
    draw.accept(
        new Chart.Series("Mean host", Chart.Style.LINE),
        point -> highest.values().stream().mapToDouble(own -> own[point]).average().orElse(0));
    draw.accept(
        new Chart.Series("Capacity", Chart.Style.DASHED),
        point -> result.at("/settings/capacity/" + number).asDouble());
    highest.forEach(
        (host, own) ->
            draw.accept(
                new Chart.Series("host " + Words.name(host), Chart.Style.FAINT),
                point -> own[point]));
    Collections.rotate(lines, -2);
    return new Chart(
        "Each host's " + Words.name(metric),
        "%s, in grey.%s"
            .formatted(
                Words.count(highest.size(), "host"),
                points < steps ? " A point is the highest of the steps that it stands for." : ""),
        x,
        Chart.Axis.fromZero(Words.metric(metric)),
        lines,
        false);
  }

  public static Section ofBacktest(StoredResult result) {
    Map<String, Chart.Series> byRisk = new LinkedHashMap<>();
    Map<String, Chart.Series> byOverload = new LinkedHashMap<>();
    List<List<String>> rows = new ArrayList<>();
    List<JsonNode> plans =
        StreamSupport.stream(result.at("/backtest").spliterator(), false).toList();
    for (JsonNode plan : plans) {
      String method = plan.path("method").asText();
      double share = plan.path("overloaded_share").asDouble();
      byRisk
          .computeIfAbsent(method, name -> new Chart.Series(name, Chart.Style.MEANS))
          .add(100 * plan.path("risk").asDouble(), plan.path("hosts").asInt());
      byOverload
          .computeIfAbsent(method, name -> new Chart.Series(name, Chart.Style.MEANS))
          .add(100 * share, plan.path("hosts").asInt());
      rows.add(
          List.of(
              method,
              Words.percent(plan.path("risk").asDouble()),
              Words.figure(plan.path("hosts")),
              Words.percent(share)));
    }
    Section section =
        new Section("Packing for the future")
            .say("The backtest made %s.", result.at("/basis").asText());
    plans.stream()
        .filter(plan -> plan.path("overloaded_share").asDouble() <= 0.01)
        .min(Comparator.comparingInt(plan -> plan.path("hosts").asInt()))
        .ifPresentOrElse(
            plan ->
                section.say(
                    "Of those that overload at most 1%% of the host-steps, %s at a risk of %s needs the fewest hosts: %s.",
                    plan.path("method").asText(),
                    Words.percent(plan.path("risk").asDouble()),
                    Words.figure(plan.path("hosts"))),
            () -> section.say("Every plan overloads more than 1%% of the host-steps."));
    Chart.Axis hosts = Chart.Axis.of("Hosts");
    return section
        .draw(
            new Chart(
                "Hosts against the risk that was planned",
                "For each series and step.",
                Chart.Axis.fromZero("Risk, %"),
                hosts,
                List.copyOf(byRisk.values()),
                false))
        .draw(
            new Chart(
                "Hosts against what really came",
                "Lower and further left is better.",
                Chart.Axis.fromZero("Overloaded host-steps, %"),
                hosts,
                List.copyOf(byOverload.values()),
                false))
        .list("The plans", List.of("Method", "Risk", "Hosts", "Overloaded host-steps"), rows);
  }
}
