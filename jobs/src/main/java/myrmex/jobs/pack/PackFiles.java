package myrmex.jobs.pack;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import myrmex.colony.estate.EstateTables;
import myrmex.colony.estate.HostTable;
import myrmex.colony.estate.HostsFile;
import myrmex.colony.estate.Overcommit;
import myrmex.colony.estate.VmTable;
import myrmex.colony.estate.VmsFile;
import myrmex.core.BadInputException;
import myrmex.etl.schema.CurveTable;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.curves.NoCurvesException;
import myrmex.jobs.stage.UserFile;
import myrmex.jobs.stage.Workspace;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where the curves, the hosts and the VMs are. It reads the last two, and settles the metrics.
 *
 * @param metrics those that were typed
 * @param capacities as they were typed; none with a file of hosts
 */
record PackFiles(
    @Nullable Curves curves,
    List<String> metrics,
    List<String> capacities,
    @Nullable Path hosts,
    @Nullable Path vms,
    Overcommit overcommit) {
  static List<Path> present(@Nullable Path... paths) {
    return Stream.of(paths).filter(Objects::nonNull).toList();
  }

  /** The {@code inputs} of a result: these, and then the others. */
  List<String> names(List<Path> others, Workspace workspace) {
    return Stream.concat(
            present(curves == null ? null : curves.ingested(), hosts, vms).stream(),
            others.stream())
        .map(workspace::nameOf)
        .toList();
  }

  boolean isSynthetic(Workspace workspace) throws IOException {
    return curves != null && curves.isSynthetic(workspace);
  }

  EstateTables read(Workspace workspace) throws IOException {
    CurveTable table = curves == null ? null : curves.open(workspace);
    List<String> measured = table == null ? List.of() : table.metrics();
    List<String> named = union(metrics, List.copyOf(overcommit.byMetric().keySet()));
    // An export's column cpu_pct is more likely a VM's mean load than its size.
    List<String> bare = named.stream().filter(metric -> !measured.contains(metric)).toList();
    VmTable sizes =
        vms == null
            ? VmTable.EMPTY
            : UserFile.read(
                vms, "--vms", workspace.conf(), (in, name) -> VmsFile.read(in, name, bare));
    return table == null ? bySizes(sizes, workspace) : byCurves(table, sizes, named, workspace);
  }

  private EstateTables bySizes(VmTable sizes, Workspace workspace) throws IOException {
    List<String> packed = metrics.isEmpty() ? sizes.metrics() : metrics;
    if (packed.isEmpty()) {
      throw new BadInputException(
          sizes.file() + " has no column size.METRIC; add one, or give --input with the curves.");
    }
    for (String metric : packed) {
      if (!sizes.metrics().contains(metric)) {
        throw new BadInputException(
            "%s has no column size.%s; add it, or give --input with the curves."
                .formatted(sizes.file(), metric));
      }
    }
    HostTable table = readHosts(packed, List.of(), workspace);
    return new EstateTables(packed, table, sizes, ratios(packed, table, sizes), true);
  }

  private EstateTables byCurves(
      CurveTable table, VmTable sizes, List<String> named, Workspace workspace) throws IOException {
    metrics.stream()
        .filter(metric -> !sizes.metrics().contains(metric))
        .forEach(metric -> Curves.typedOrCpu(table, metric));
    HostTable offered =
        hosts == null
            ? readHosts(
                metrics.isEmpty() ? usualMetrics(table, sizes) : metrics, List.of(), workspace)
            : readHosts(
                named,
                metrics.isEmpty() ? union(table.metrics(), sizes.metrics()) : sizes.metrics(),
                workspace);
    List<String> listed =
        !metrics.isEmpty()
            ? metrics
            : hosts == null
                ? offered.metrics()
                : table.metrics().stream().filter(offered.metrics()::contains).toList();
    List<String> packed = listed.stream().filter(table.metrics()::contains).toList();
    if (packed.isEmpty()) {
      throw new BadInputException(
          "the series have %s, and the hosts a capacity of none of those; give one, or leave out --input."
              .formatted(String.join(", ", table.metrics())));
    }
    Map<String, Double> ratios = ratios(listed, offered, sizes);
    // A metric that has to be held and has no curves can only be held by its sizes.
    listed.stream()
        .filter(metric -> !packed.contains(metric))
        .forEach(metric -> ratios.putIfAbsent(metric, 1.0));
    return new EstateTables(packed, offered, sizes, ratios, false);
  }

  /** Those that {@code --capacity} follows without {@code --metrics}. */
  private List<String> usualMetrics(CurveTable table, VmTable sizes) throws IOException {
    if (sizes.metrics().size() == capacities.size()
        && sizes.metrics().stream().anyMatch(table.metrics()::contains)) {
      return sizes.metrics();
    }
    if (capacities.size() > 1) {
      throw new BadInputException(
          "--capacity gives several sizes; name their metrics with --metrics.");
    }
    try {
      return List.of(Curves.metric(table, null));
    } catch (NoCurvesException e) {
      throw new BadInputException(
          "the series have %s. Give --metrics with those that a host has to hold."
              .formatted(String.join(", ", table.metrics())),
          e);
    }
  }

  private HostTable readHosts(List<String> required, List<String> optional, Workspace workspace)
      throws IOException {
    return hosts == null
        ? HostTable.identical(required, HostSize.of(required, capacities).capacity())
        : UserFile.read(
            hosts,
            "--hosts",
            workspace.conf(),
            (in, name) -> HostsFile.read(in, name, required, optional));
  }

  private Map<String, Double> ratios(List<String> listed, HostTable offered, VmTable sizes) {
    Map<String, Double> ratios =
        new LinkedHashMap<>(
            overcommit.ratios(
                listed, offered.metrics().stream().filter(sizes.metrics()::contains).toList()));
    for (String metric : ratios.keySet()) {
      String subject = "--overcommit has a ratio for " + BadInputException.quote(metric);
      if (!offered.metrics().contains(metric)) {
        throw new BadInputException(subject + ", which is not among --metrics; add it there.");
      }
      if (!sizes.metrics().contains(metric) && !VmTable.isPercent(metric)) {
        throw new BadInputException(
            "%s, and %s has no column size.%s.".formatted(subject, sizes.file(), metric));
      }
    }
    return ratios;
  }

  private static List<String> union(List<String> some, List<String> others) {
    List<String> all = new ArrayList<>(some);
    others.stream().filter(name -> !some.contains(name)).forEach(all::add);
    return all;
  }
}
