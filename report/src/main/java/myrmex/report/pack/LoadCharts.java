package myrmex.report.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import myrmex.report.Chart;
import myrmex.report.ResultFiles;
import myrmex.report.Section;
import myrmex.report.Words;

/**
 * A chart of the hosts' loads for each metric.
 *
 * @param capacity of a host, if they have no types
 * @param typed whether hosts.csv has each host's capacities. Loads are then shares of those.
 */
record LoadCharts(ResultFiles files, List<String> metrics, double[] capacity, boolean typed) {
  private static final int MOST_HOSTS_DRAWN = 100;
  private static final int MOST_BARS = 15;
  private static final int MOST_POINTS = 300;

  /** A host's load of each metric at each time. */
  private record Host(String name, double[] capacity, List<double[]> loads) {}

  void addTo(Section section) throws IOException {
    Map<String, double[]> capacities = new HashMap<>();
    files.read(
        "hosts.csv",
        row -> capacities.put(row.text("host"), typed ? numbers(row, "capacity.") : capacity));
    Map<String, Host> hosts = new LinkedHashMap<>();
    List<Double> times = new ArrayList<>();
    files.read(
        "loads.csv",
        row -> {
          String name = row.text("host");
          if (hosts.size() < MOST_HOSTS_DRAWN || times.size() == 1 || hosts.containsKey(name)) {
            hosts
                .computeIfAbsent(
                    name,
                    unused ->
                        new Host(name, capacities.getOrDefault(name, capacity), new ArrayList<>()))
                .loads()
                .add(numbers(row, "sum_"));
            if (hosts.size() == 1) {
              times.add(row.number("time"));
            }
          }
        });
    for (int number = 0; number < metrics.size(); number++) {
      int metric = number;
      List<Host> having =
          hosts.values().stream().filter(host -> host.capacity[metric] > 0).toList();
      if (!having.isEmpty()) {
        section.draw(
            times.size() == 1 ? atOneTime(having, metric) : overTime(having, times, metric));
      }
    }
  }

  private double[] numbers(ResultFiles.Row row, String prefix) {
    return metrics.stream().mapToDouble(metric -> row.number(prefix + metric)).toArray();
  }

  private static double percent(Host host, int step, int metric) {
    return 100 * host.loads.get(step)[metric] / host.capacity[metric];
  }

  private String title(int metric) {
    return "Each host's " + Words.name(metrics.get(metric));
  }

  private Chart atOneTime(List<Host> hosts, int metric) {
    List<Host> fullestFirst =
        hosts.stream()
            .sorted(Comparator.comparingDouble(host -> -percent(host, 0, metric)))
            .toList();
    Chart.Axis share = Chart.Axis.fromZero("Share of the host's capacity, %");
    if (hosts.size() <= MOST_BARS) {
      Chart.Series bars = new Chart.Series("Load", Chart.Style.BARS);
      fullestFirst.forEach(host -> bars.add(Words.name(host.name), percent(host, 0, metric)));
      return new Chart(title(metric), "The fullest first.", share, Chart.Axis.names("Host"), bars);
    }
    Chart.Series line = new Chart.Series("Load", Chart.Style.STEPS);
    int points = Math.min(hosts.size(), MOST_POINTS);
    for (int point = 0; point < points; point++) {
      int rank = (int) ((long) point * (hosts.size() - 1) / (points - 1));
      line.add(rank + 1, percent(fullestFirst.get(rank), 0, metric));
    }
    return new Chart(
        title(metric),
        Words.count(hosts.size(), "host") + ".",
        Chart.Axis.fromZero("Hosts, the fullest first"),
        share,
        line);
  }

  /** A point is the highest load of the steps that it stands for. */
  private Chart overTime(List<Host> hosts, List<Double> allTimes, int metric) {
    int steps = allTimes.size();
    int points = Math.min(steps, MOST_POINTS);
    double[] times = new double[points];
    double[][] highest = new double[hosts.size()][points];
    for (int step = 0; step < steps; step++) {
      int point = (int) ((long) step * points / steps);
      times[point] = allTimes.get(step);
      for (int place = 0; place < hosts.size(); place++) {
        Host host = hosts.get(place);
        if (step < host.loads.size()) {
          double load = typed ? percent(host, step, metric) : host.loads.get(step)[metric];
          highest[place][point] = Math.max(highest[place][point], load);
        }
      }
    }
    Chart.Axis x = Words.timeAxis((long) times[points - 1]);
    List<Chart.Series> lines = new ArrayList<>();
    for (int place = 0; place < hosts.size(); place++) {
      double[] own = highest[place];
      String name = "host " + Words.name(hosts.get(place).name);
      lines.add(line(name, Chart.Style.FAINT, x, times, point -> own[point]));
    }
    IntToDoubleFunction mean =
        point ->
            IntStream.range(0, hosts.size()).mapToDouble(one -> highest[one][point]).sum()
                / hosts.size();
    lines.add(line("Mean host", Chart.Style.LINE, x, times, mean));
    lines.add(
        line("Capacity", Chart.Style.DASHED, x, times, point -> typed ? 100 : capacity[metric]));
    return new Chart(
        title(metric),
        "%s, in grey.%s"
            .formatted(
                Words.count(hosts.size(), "host"),
                points < steps ? " A point is the highest of the steps that it stands for." : ""),
        x,
        Chart.Axis.fromZero(
            typed ? "Share of the host's capacity, %" : Words.metric(metrics.get(metric))),
        lines,
        false);
  }

  private static Chart.Series line(
      String name, Chart.Style style, Chart.Axis x, double[] times, IntToDoubleFunction value) {
    Chart.Series line = new Chart.Series(name, style);
    for (int point = 0; point < times.length; point++) {
      line.add(Words.timeOn(x, times[point]), value.applyAsDouble(point));
    }
    return line;
  }
}
