package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.EstateTables;
import myrmex.colony.packing.Demands;
import myrmex.colony.placement.RightSizing;
import myrmex.colony.placement.SizingSavings;
import myrmex.core.CsvOutput;
import myrmex.core.Curve;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.Loads;
import myrmex.learning.demand.MeasuredLoads;
import myrmex.report.CsvFolder;
import myrmex.report.pack.RightSizingFigures;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** Writes the advice on each VM's size. */
final class RightSizingFile {
  private RightSizingFile() {}

  /** Null, and no file, unless some metric has both curves and sizes. */
  static @Nullable RightSizingFigures write(
      PackInputs inputs, List<Curve> curves, Workspace workspace)
      throws IOException, InterruptedException {
    EstateTables tables = inputs.tables();
    List<String> metrics = tables.metrics();
    List<String> sized = metrics.stream().filter(tables.vms().metrics()::contains).toList();
    if (curves.isEmpty() || sized.isEmpty()) {
      return null;
    }
    List<String> series = inputs.demands().series();
    List<RightSizing.Vm> vms =
        RightSizing.advise(
            measured(series, tables, MeasuredLoads.of(curves).loads()),
            metrics.stream()
                .map(
                    metric ->
                        series.stream()
                            .mapToDouble(name -> tables.vms().size(name, metric))
                            .toArray())
                .toList());
    List<RightSizing.Vm> withCurves = vms.subList(0, inputs.withCurves());

    List<String> header = new ArrayList<>(List.of("series", "verdict"));
    for (String metric : sized) {
      Stream.of("verdict.", "size.", "peak.", "advised.")
          .forEach(part -> header.add(part + metric));
    }
    try (CsvOutput csv = workspace.createCsv(RightSizingFigures.FILE, header)) {
      for (RightSizing.Vm vm : withCurves) {
        List<Object> row = new ArrayList<>(List.of(vm.series(), vm.verdict()));
        for (String metric : sized) {
          RightSizing.Advice advice = vm.metrics().get(metrics.indexOf(metric));
          row.add(advice.verdict());
          Stream.of(advice.size(), advice.peak(), advice.advised())
              .map(CsvFolder::known)
              .forEach(row::add);
        }
        csv.row(row.toArray());
      }
    }
    double[] overcommit =
        metrics.stream().mapToDouble(metric -> tables.ratios().getOrDefault(metric, 1.0)).toArray();
    return RightSizingFigures.of(
        sized,
        withCurves,
        SizingSavings.of(vms, metrics, inputs.estate(), inputs.rules(), overcommit));
  }

  /** The loads of these series, on a host that is large enough for each. */
  private static Demands measured(List<String> series, EstateTables tables, Loads loads) {
    Map<String, double[]> byName = new HashMap<>();
    IntStream.range(0, loads.series().size())
        .forEach(one -> byName.put(loads.series().get(one), loads.values().get(one)));
    int steps = loads.times().length;
    double[] capacity = tables.largest();
    for (double[] own : loads.values()) {
      for (int metric = 0; metric < capacity.length; metric++) {
        capacity[metric] = Math.max(capacity[metric], StatUtils.max(own, metric * steps, steps));
      }
    }
    double[] none = new double[capacity.length * steps];
    return new Demands(
        series,
        tables.metrics(),
        capacity,
        loads.times(),
        series.stream().map(name -> byName.getOrDefault(name, none)).toList());
  }
}
