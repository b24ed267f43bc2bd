package myrmex.benchmarks.pack;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.learning.RealCurves;
import myrmex.colony.packing.Demands;
import myrmex.colony.packing.Packer;
import myrmex.colony.packing.Packing;
import myrmex.core.CsvOutput;
import myrmex.core.Curve;
import org.apache.commons.lang3.ArrayUtils;

/**
 * {@code pack} in hindsight on Google's one-day curves: beside its peers, and ten times as large.
 */
public final class Packings {
  private static final String HEAP = "2g";
  private static final int SECONDS = 10;
  private static final int COPIES = 10;

  private record Case(int series, int capacity) {}

  private Packings() {}

  public static String beside(Bench bench) throws IOException, InterruptedException {
    List<Curve> all = RealCurves.read(bench);
    Table table =
        new Table(
            "Curves",
            "Capacity",
            "Bound",
            "Colony",
            "Its local search alone",
            "CP-SAT",
            "First fit, by curves",
            "By peaks");
    for (Case one :
        List.of(
            new Case(all.size(), 400),
            new Case(all.size(), 300),
            new Case(all.size(), 250),
            new Case(100, 250))) {
      List<Curve> curves = all.subList(0, one.series);
      Path tables = ingest(bench, curves, 1, 0);
      Demands demands =
          new Demands(
              curves.stream().map(Curve::name).toList(),
              List.of("cpu_pct", "memory_pct"),
              new double[] {one.capacity, one.capacity},
              curves.get(0).times(),
              curves.stream()
                  .map(curve -> ArrayUtils.addAll(curve.values()[0], curve.values()[1]))
                  .toList());
      Packing greedy = new Packer().method(Packer.Method.GREEDY).pack(demands);
      double[][] hosts = new double[3][bench.seeds()];
      for (int seed = 1; seed <= bench.seeds(); seed++) {
        Object[] budget = {"--hindsight", "--time", bench.timeOption(SECONDS), "--seed", seed};
        hosts[0][seed - 1] =
            pack(bench, tables, one.capacity, budget).summary().required("hosts").asInt();
        hosts[1][seed - 1] =
            pack(bench, tables, one.capacity, ArrayUtils.add(budget, "--algorithm=local-search"))
                .summary()
                .required("hosts")
                .asInt();
        hosts[2][seed - 1] =
            CpSatPacking.hosts(demands, greedy.hostOf(), bench.budget(SECONDS), seed);
      }
      table.row(
          Table.count(one.series),
          one.capacity,
          greedy.lowerBound(),
          Table.number(1, hosts[0]),
          Table.number(1, hosts[1]),
          Table.number(1, hosts[2]),
          greedy.byCurves(),
          greedy.byPeaks());
    }
    return table.toString();
  }

  public static String large(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Each copy is later by",
            "Bound",
            "Hosts",
            "Over the bound",
            "First fit, by curves",
            "Whole process",
            "Peak memory");
    for (int shift : List.of(1, 29)) {
      Path tables = ingest(bench, RealCurves.read(bench), COPIES, shift);
      List<Bench.Run> runs = new ArrayList<>();
      while (runs.size() < bench.seeds()) {
        runs.add(
            pack(
                bench,
                tables,
                400,
                "--hindsight",
                "--time",
                bench.timeOption(110),
                "--seed",
                runs.size() + 1));
      }
      JsonNode first = runs.get(0).summary();
      table.row(
          5 * shift + " minutes",
          first.required("lower_bound"),
          Table.number(0, Bench.Run.figures(runs, "/hosts")),
          Table.percent(Bench.Run.figures(runs, "/gap")),
          first.requiredAt("/baselines/ffd_curves"),
          Table.seconds(runs.stream().mapToDouble(Bench.Run::seconds).toArray()),
          Table.gigabytes(runs.stream().mapToDouble(Bench.Run::peakBytes).toArray()));
    }
    return table.toString();
  }

  private static Bench.Run pack(Bench bench, Path tables, int capacity, Object... options)
      throws IOException, InterruptedException {
    return bench.myrmex(
        HEAP,
        Stream.concat(
                Stream.of(
                    "pack",
                    "--input",
                    tables,
                    "--metrics=cpu_pct,memory_pct",
                    "--capacity",
                    capacity + "," + capacity),
                Stream.of(options))
            .toArray());
  }

  /** Each copy is turned so many steps further round the day. */
  private static Path ingest(Bench bench, List<Curve> curves, int copies, int shift)
      throws IOException, InterruptedException {
    Path file = bench.scratch("to-pack.csv");
    try (CsvOutput csv =
        new CsvOutput(
            new BufferedOutputStream(Files.newOutputStream(file)),
            "series",
            "time",
            "cpu_pct",
            "memory_pct")) {
      for (Curve curve : curves) {
        for (int cell = 0; cell < copies * curve.size(); cell++) {
          int copy = cell / curve.size();
          int point = cell % curve.size();
          csv.row(
              curve.name() + "-" + copy,
              curve.times()[(point + copy * shift) % curve.size()],
              curve.value(point),
              curve.values()[1][point]);
        }
      }
    }
    return bench.myrmex(HEAP, "ingest", "--format", "series", "--input", file).folder();
  }
}
