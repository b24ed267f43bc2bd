package myrmex.jobs.pack;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.colony.estate.HostTable;
import myrmex.colony.estate.Rules;
import myrmex.colony.packing.Demands;
import myrmex.colony.placement.MoveOrder;
import myrmex.core.CsvOutput;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.demand.PlanningWindow;
import org.apache.commons.math3.stat.StatUtils;

/** Writes a placement, and the loads that follow from it. */
final class PlacementFiles {
  /** It hides the error of adding doubles. */
  private static final MathContext DIGITS = new MathContext(12);

  private final PackInputs inputs;
  private final Demands demands;
  private final HostTable hosts;
  private final int[] hostOf;
  private final SortedMap<Integer, String> names;
  private final SortedMap<Integer, double[]> loads;
  private final Workspace workspace;

  /** The other hosts are those that the files name although they hold no series. */
  PlacementFiles(PackInputs inputs, int[] hostOf, IntStream otherHosts, Workspace workspace) {
    this.inputs = inputs;
    this.hostOf = hostOf;
    this.workspace = workspace;
    demands = inputs.demands();
    hosts = inputs.tables().hosts();
    IntStream running = IntStream.range(0, inputs.estate().named().size());
    names =
        inputs
            .hostNames()
            .of(
                IntStream.concat(Arrays.stream(hostOf), IntStream.concat(otherHosts, running))
                    .filter(host -> host >= 0),
                inputs.estate());
    loads = demands.loads(hostOf);
  }

  /** Names the series that get no place, if there are any. */
  static void writeEnded(PlanningWindow window, Workspace workspace) throws IOException {
    if (!window.ended().isEmpty()) {
      try (CsvOutput csv = workspace.createCsv("ended.csv", List.of("series", "last_time"))) {
        window.ended().forEach(curve -> csv.row(curve.name(), curve.lastTime()));
      }
    }
  }

  String nameOf(int host) {
    return Objects.requireNonNull(names.get(host));
  }

  private String typeOf(int host) {
    return hosts.types().get(inputs.estate().typeOf(host)).name();
  }

  void writePlacement() throws IOException {
    int columns = hosts.isFromFile() ? 3 : 2;
    try (CsvOutput csv =
        workspace.createCsv(
            "placement.csv", List.of("series", "host", "type").subList(0, columns))) {
      for (int one = 0; one < hostOf.length; one++) {
        Object[] row = {demands.series().get(one), nameOf(hostOf[one]), typeOf(hostOf[one])};
        csv.row(Arrays.copyOf(row, columns));
      }
    }
  }

  /** The number of a step matters only where several series move in one. */
  void writeMoves(List<MoveOrder.Step> steps) throws IOException {
    int columns = inputs.rules().of(Rules.Together.class).isEmpty() ? 3 : 4;
    try (CsvOutput csv =
        workspace.createCsv(
            "moves.csv", List.of("series", "from", "to", "step").subList(0, columns))) {
      for (MoveOrder.Step step : steps) {
        Object[] row = {
          demands.series().get(step.series()), nameOf(step.from()), nameOf(step.to()), step.number()
        };
        csv.row(Arrays.copyOf(row, columns));
      }
    }
  }

  /** A row for each of these hosts, which ends with the cells of some further columns. */
  void writeHosts(int[] listed, List<String> further, IntFunction<List<Object>> furtherCells)
      throws IOException {
    List<String> header = new ArrayList<>(List.of("host", "series"));
    demands.metrics().forEach(metric -> header.add("peak_" + metric));
    if (hosts.isFromFile()) {
      header.add("type");
      hosts.metrics().forEach(metric -> header.add("capacity." + metric));
      header.add("cost");
    }
    header.addAll(further);
    Map<Integer, Long> counts =
        Arrays.stream(hostOf)
            .boxed()
            .collect(Collectors.groupingBy(host -> host, Collectors.counting()));
    int steps = demands.times().length;
    try (CsvOutput csv = workspace.createCsv("hosts.csv", header)) {
      for (int host : listed) {
        List<Object> row = new ArrayList<>(List.of(nameOf(host), counts.getOrDefault(host, 0L)));
        double[] load = loads.get(host);
        for (int metric = 0; metric < demands.metrics().size(); metric++) {
          row.add(load == null ? 0 : rounded(StatUtils.max(load, metric * steps, steps)));
        }
        if (hosts.isFromFile()) {
          row.add(typeOf(host));
          Arrays.stream(hosts.types().get(inputs.estate().typeOf(host)).capacity())
              .forEach(row::add);
          row.add(inputs.estate().costOf(host));
        }
        row.addAll(furtherCells.apply(host));
        csv.row(row.toArray());
      }
    }
  }

  /** Of those of these hosts that hold a series. */
  void writeLoads(int[] listed) throws IOException {
    List<String> header = new ArrayList<>(List.of("host", "time"));
    demands.metrics().forEach(metric -> header.add("sum_" + metric));
    int steps = demands.times().length;
    Object[] row = new Object[header.size()];
    try (CsvOutput csv = workspace.createCsv("loads.csv", header)) {
      for (int host : listed) {
        double[] load = loads.get(host);
        row[0] = nameOf(host);
        for (int step = 0; load != null && step < steps; step++) {
          row[1] = demands.times()[step];
          for (int metric = 0; metric < demands.metrics().size(); metric++) {
            row[2 + metric] = rounded(load[metric * steps + step]);
          }
          csv.row(row);
        }
      }
    }
  }

  /** To the three digits that an estimate deserves. */
  static double estimate(double share) {
    return BigDecimal.valueOf(share).round(new MathContext(3)).doubleValue();
  }

  private static double rounded(double sum) {
    return sum == Math.rint(sum) ? sum : BigDecimal.valueOf(sum).round(DIGITS).doubleValue();
  }
}
