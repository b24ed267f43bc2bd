package myrmex.report.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/** The hosts that a packing saves, and their loads. */
public final class PackChapter {
  private static final int MOST_HOSTS_DRAWN = 100;
  private static final int MOST_TIMES = 300;

  private PackChapter() {}

  public static Section of(PackResult result, ResultFiles files) throws IOException {
    int hosts = result.hosts();
    int peaks = result.baselines().ffdPeaks();
    int curves = result.baselines().ffdCurves();
    Section section =
        new Section("The packing")
            .say(
                "By %s, %s fit on %s, and no placement needs fewer than %,d. A greedy packing needs %,d by peaks, and %,d by curves.",
                result.readableBasis(),
                Words.count(result.series(), "series", "series"),
                Words.count(hosts, "host"),
                result.lowerBound(),
                peaks,
                curves);
    Stream.of(result.unforecast(), result.ended(), result.caution())
        .filter(Objects::nonNull)
        .forEach(remark -> section.say("%s", Words.sentence(remark)));
    Chart.Series bars = new Chart.Series("Hosts", Chart.Style.BARS);
    ObjIntConsumer<String> bar =
        (name, count) -> bars.add(name + ": " + Words.figure(count), count);
    if (result.moves() != null && result.hostsBefore() != null) {
      section.say(
          "It takes %s from the %s that are running.",
          Words.count(result.moves(), "move"), Words.count(result.hostsBefore(), "host"));
      bar.accept("Running now", result.hostsBefore());
    } else if (hosts < peaks) {
      section.say(
          "That saves %s against peaks, or %s.",
          Words.count((long) peaks - hosts, "host"), Words.percent(1 - (double) hosts / peaks));
    }
    bar.accept("First fit, by peaks", peaks);
    bar.accept("First fit, by curves", curves);
    bar.accept("This packing", hosts);
    bar.accept("Lower bound", result.lowerBound());
    section.draw(
        new Chart(
            "Hosts needed",
            "Fewer is better.",
            Chart.Axis.fromZero("Hosts"),
            Chart.Axis.names("Method"),
            bars));
    for (int metric = 0; metric < result.settings().metrics().size(); metric++) {
      section.draw(loads(result, files, metric));
    }
    return section;
  }

  /** A point is the highest load of the steps that it stands for. */
  private static Chart loads(PackResult result, ResultFiles files, int number) throws IOException {
    String metric = result.settings().metrics().get(number);
    int steps = result.steps();
    int points = Math.min(steps, MOST_TIMES);
    double[] times = new double[points];
    Map<String, double[]> highest = new LinkedHashMap<>();
    long[] rows = {0};
    files.read(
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
        point -> result.settings().capacity()[number]);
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
}
