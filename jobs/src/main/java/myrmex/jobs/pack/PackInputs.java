package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.estate.Estate;
import myrmex.colony.estate.EstateTables;
import myrmex.colony.estate.HostNames;
import myrmex.colony.estate.Rules;
import myrmex.colony.estate.RunningPlacement;
import myrmex.colony.estate.Setup;
import myrmex.colony.estate.VmTable;
import myrmex.colony.packing.Demands;
import myrmex.core.BadInputException;
import myrmex.core.Curve;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.Loads;
import myrmex.report.pack.EstateFigures;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * All that a plan or a check works from.
 *
 * @param demands first of the series with curves, and then of the VMs that have only sizes
 * @param withCurves how many series the former are
 * @param provisioned for each metric with sizes and capacities, each series' size, or else its peak
 * @param leftOut the VMs that have neither a curve nor a size
 */
record PackInputs(
    EstateTables tables,
    Demands demands,
    int withCurves,
    Map<String, double[]> provisioned,
    Setup setup,
    @Nullable RunningPlacement running,
    List<String> leftOut) {
  /** Where there are no curves. */
  static final Loads NO_LOADS = new Loads(List.of(), new long[] {0}, List.of());

  /**
   * For a plan. A VM without a curve needs its sizes all the time, and one that fits no host is
   * refused.
   *
   * @param curves all that were read, also of series that have ended and so have no loads
   */
  static PackInputs forPlan(
      EstateTables tables,
      List<Curve> curves,
      Loads loads,
      @Nullable Path from,
      Workspace workspace)
      throws IOException {
    return read(tables, curves, loads, from, false, workspace);
  }

  /** For a check. Beside curves, a VM without one has no load; and any load is allowed. */
  static PackInputs forCheck(
      EstateTables tables, List<Curve> curves, Loads loads, Path placement, Workspace workspace)
      throws IOException {
    return read(tables, curves, loads, placement, true, workspace);
  }

  private static PackInputs read(
      EstateTables tables,
      List<Curve> curves,
      Loads loads,
      @Nullable Path placement,
      boolean check,
      Workspace workspace)
      throws IOException {
    Set<String> measured = curves.stream().map(Curve::name).collect(Collectors.toSet());
    VmTable vms = tables.vms();
    if (!curves.isEmpty()
        && !vms.vms().isEmpty()
        && measured.stream().noneMatch(vms.vms()::containsKey)) {
      throw new BadInputException(
          "%s names none of the series, such as %s."
              .formatted(vms.file(), BadInputException.quote(curves.get(0).name())));
    }
    Map<String, double[]> bySizes = tables.sizesWithout(measured);
    int steps = loads.times().length;
    Demands.requireSize(
        (long) loads.series().size() + bySizes.size(), tables.metrics().size(), steps);
    List<String> series = new ArrayList<>(loads.series());
    List<double[]> values = new ArrayList<>(loads.values());
    bySizes.forEach(
        (name, sizes) -> {
          double[] constant = new double[sizes.length * steps];
          if (!check || tables.sizesAreLoads()) {
            Arrays.setAll(constant, place -> sizes[place / steps]);
          }
          series.add(name);
          values.add(constant);
        });
    HostSize largest = new HostSize(tables.metrics(), tables.largest());
    Demands demands =
        (check ? largest.unlimited() : largest).demands(new Loads(series, loads.times(), values));

    RunningPlacement running =
        placement == null
            ? null
            : UserFile.read(
                placement,
                check ? "--check" : "--from",
                workspace.conf(),
                (in, name) -> RunningPlacement.read(in, name, series, tables.hosts().isFromFile()));
    Map<String, double[]> provisioned = new LinkedHashMap<>();
    tables.sizedMetrics().forEach(metric -> provisioned.put(metric, sizesOf(metric, vms, demands)));
    return new PackInputs(
        tables,
        demands,
        loads.series().size(),
        provisioned,
        Setup.of(tables, series, provisioned, running, check),
        running,
        vms.vms().keySet().stream()
            .filter(name -> !measured.contains(name) && !bySizes.containsKey(name))
            .toList());
  }

  /** Where a size is not given, the series' peak stands in; without a curve of that metric, 0. */
  private static double[] sizesOf(String metric, VmTable vms, Demands demands) {
    int column = demands.metrics().indexOf(metric);
    double[] sizes = new double[demands.size()];
    for (int one = 0; one < sizes.length; one++) {
      double size = vms.sizeOrWhole(demands.series().get(one), metric);
      sizes[one] = !Double.isNaN(size) ? size : column < 0 ? 0 : peak(demands, one, column);
    }
    return sizes;
  }

  private static double peak(Demands demands, int one, int metric) {
    int steps = demands.times().length;
    return StatUtils.max(demands.values().get(one), metric * steps, steps);
  }

  Estate estate() {
    return setup.estate();
  }

  Rules rules() {
    return setup.rules();
  }

  HostNames hostNames() {
    return tables.hosts().isFromFile()
        ? HostNames.BY_TYPE
        : running == null ? HostNames.NUMBERS : HostNames.NEW;
  }

  /** The most that any host really has of each metric, whatever the overcommit. */
  HostSize largestHost() {
    return new HostSize(
        tables.metrics(),
        tables.metrics().stream()
            .mapToDouble(
                metric ->
                    IntStream.range(0, estate().types().size())
                        .mapToDouble(type -> tables.hosts().capacity(type, metric))
                        .max()
                        .orElseThrow())
            .toArray());
  }

  /** What it takes to move each series: its memory, or else its largest share of a host. */
  double[] moveSizes() {
    List<String> given = tables.vms().metrics();
    String memory =
        Stream.of(given, demands.metrics())
            .flatMap(List::stream)
            .filter(metric -> metric.contains("mem") || metric.contains("ram"))
            .findFirst()
            .orElse(null);
    if (memory != null && given.contains(memory)) {
      return sizesOf(memory, tables.vms(), demands);
    }
    double[] largest = estate().largest();
    return IntStream.range(0, demands.size())
        .mapToDouble(
            one ->
                memory != null
                    ? peak(demands, one, demands.metrics().indexOf(memory))
                    : IntStream.range(0, largest.length)
                        .filter(metric -> largest[metric] > 0)
                        .mapToDouble(metric -> peak(demands, one, metric) / largest[metric])
                        .max()
                        .orElse(0))
        .toArray();
  }

  /** How many series the running placement lacks. */
  int newSeries() {
    return (int) Arrays.stream(setup.home()).filter(host -> host == Estate.NONE).count();
  }

  /** How many of its rows are of other series than these. */
  int unknownSeries() {
    return running == null ? 0 : running.hostOf().size() - (demands.size() - newSeries());
  }

  /** What the files of hosts and VMs brought to a placement; null without either. */
  @Nullable EstateFigures figures(int[] hostOf) {
    if (!tables.hosts().isFromFile() && tables.vms().vms().isEmpty()) {
      return null;
    }
    return EstateFigures.of(
        tables,
        setup,
        demands.series(),
        withCurves,
        leftOut,
        tables.highestRatios(provisioned, estate(), hostOf));
  }
}
