package myrmex.jobs.pack;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Packing;
import myrmex.colony.packing.RunningPlacement;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.PlanningWindow;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A placement, and the loads that follow from it.
 *
 * @param hosts their names, by their numbers
 */
record PlacementFiles(Demands demands, int[] hostOf, List<String> hosts) {
  /** With a running placement, its hosts keep their names and the moves are listed. */
  static void write(
      Demands demands, Packing packing, Optional<RunningPlacement> running, Workspace workspace)
      throws IOException {
    List<String> hosts =
        running
            .map(from -> from.namesFor(packing.hostOf()))
            .orElseGet(
                () -> IntStream.range(0, packing.hosts()).mapToObj(Integer::toString).toList());
    new PlacementFiles(demands, packing.hostOf(), hosts).write(workspace);
    if (running.isPresent()) {
      try (CsvOutput csv = workspace.createCsv("moves.csv", List.of("series", "from", "to"))) {
        running
            .get()
            .movesTo(packing.hostOf())
            .forEach(move -> csv.row(move.series(), move.from(), move.to()));
      }
    }
  }

  /** Names the series that get no place, if there are any. */
  static void writeEnded(PlanningWindow window, Workspace workspace) throws IOException {
    if (!window.ended().isEmpty()) {
      try (CsvOutput csv = workspace.createCsv("ended.csv", List.of("series", "last_time"))) {
        window.ended().forEach(curve -> csv.row(curve.name(), curve.lastTime()));
      }
    }
  }

  private void write(Workspace workspace) throws IOException {
    List<String> metrics = demands.metrics();
    int steps = demands.times().length;
    Map<Integer, Long> counts =
        Arrays.stream(hostOf)
            .boxed()
            .collect(Collectors.groupingBy(host -> host, Collectors.counting()));
    try (CsvOutput placement = workspace.createCsv("placement.csv", List.of("series", "host"));
        CsvOutput peaks =
            workspace.createCsv(
                "hosts.csv",
                Stream.concat(
                        Stream.of("host", "series"),
                        metrics.stream().map(metric -> "peak_" + metric))
                    .toList());
        CsvOutput loads =
            workspace.createCsv(
                "loads.csv",
                Stream.concat(
                        Stream.of("host", "time"), metrics.stream().map(metric -> "sum_" + metric))
                    .toList())) {
      IntStream.range(0, hostOf.length)
          .forEach(one -> placement.row(demands.series().get(one), hosts.get(hostOf[one])));
      demands
          .loads(hostOf)
          .forEach(
              (host, load) -> {
                row(
                    peaks,
                    host,
                    counts.getOrDefault(host, 0L),
                    metric -> StatUtils.max(load, metric * steps, steps));
                IntStream.range(0, steps)
                    .forEach(
                        step ->
                            row(
                                loads,
                                host,
                                demands.times()[step],
                                metric -> load[metric * steps + step]));
              });
    }
  }

  /** Sums are rounded to 12 digits, which hides the error of adding doubles. */
  private void row(CsvOutput csv, int host, long second, IntToDoubleFunction ofMetric) {
    Stream<Double> sums =
        IntStream.range(0, demands.metrics().size())
            .mapToObj(
                metric ->
                    BigDecimal.valueOf(ofMetric.applyAsDouble(metric))
                        .round(new MathContext(12))
                        .doubleValue());
    csv.row(Stream.concat(Stream.of(hosts.get(host), second), sums).toArray());
  }
}
