package myrmex.jobs.pack;

import java.util.ArrayList;
import java.util.List;
import myrmex.colony.estate.Overcommit;
import myrmex.colony.placement.Spares;
import myrmex.core.BadInputException;
import myrmex.jobs.curves.Curves;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that describe the hosts and the VMs. */
final class EstateOptions {
  @Option(
      names = "--metrics",
      split = ",",
      paramLabel = "M",
      description =
          "The metrics that a host has to hold. Default: those of --hosts and --vms, or else the one that cluster takes.")
  private List<String> metrics = new ArrayList<>();

  @Option(
      names = "--capacity",
      split = ",",
      paramLabel = "X",
      description = "What one host has of each, in the metric's own unit.")
  private List<String> capacities = new ArrayList<>();

  @Option(
      names = "--hosts",
      paramLabel = "FILE",
      description =
          "In place of --capacity: CSV with type and count, or host; capacity.METRIC; and cost or watts.")
  private @Nullable Path hosts;

  @Option(
      names = "--vms",
      paramLabel = "FILE",
      description =
          "CSV with series, and any of size.METRIC, group, max_per_host, apart, together and pinned. Without --input, the sizes are packed.")
  private @Nullable Path vms;

  @Option(
      names = "--overcommit",
      split = ",",
      paramLabel = "RATIO",
      description =
          "How many times its capacity a host's sizes may add up to: one ratio, one for each metric, or METRIC=RATIO. Default: no limit with --input, else 1.")
  private List<String> overcommit = new ArrayList<>();

  @Option(
      names = "--spare",
      paramLabel = "N",
      description = "Survive the loss of any N hosts. Default: 0.")
  private int spare;

  int spare() {
    return spare;
  }

  List<Path> inputs() {
    return PackFiles.present(hosts, vms);
  }

  PackFiles files(@Nullable Curves curves) {
    if (capacities.isEmpty() == (hosts == null)) {
      throw new BadInputException("describe the hosts with either --capacity or --hosts.");
    }
    if (curves == null && vms == null) {
      throw new BadInputException(
          "give --input with the VMs' curves, --vms with their sizes, or both.");
    }
    if (vms == null && !overcommit.isEmpty()) {
      throw new BadInputException("--overcommit limits the sizes that --vms gives; add that file.");
    }
    BadInputException.requireWithin("--spare", spare, 0, Spares.MOST);
    return new PackFiles(
        curves, HostSize.metricsOf(metrics), capacities, hosts, vms, Overcommit.parse(overcommit));
  }
}
