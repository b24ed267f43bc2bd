package myrmex.jobs.pack;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.packing.Demands;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Workspace;
import org.apache.commons.math3.stat.StatUtils;

/**
 * A placement, and the loads that follow from it.
 *
 * @param hosts their names, by their numbers
 */
record PlacementFiles(Demands demands, int[] hostOf, List<String> hosts) {
  void write(Workspace workspace) throws IOException {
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

  /** Sums are written without the noise of their last digits. */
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
