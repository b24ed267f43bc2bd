package myrmex.benchmarks.grid;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;

/** The speed of HEFT and of the discrete-event core, each beside a peer. */
public final class GridSpeed {
  private static final String HEAP = "1g";

  private GridSpeed() {}

  public static String measure(Bench bench) throws IOException, InterruptedException {
    int tasks = bench.scaled(10_000);
    int events = bench.scaled(5_000_000);
    Table plans =
        new Table(
            Table.count(tasks) + " synthetic tasks on 100 resources",
            "Planning, s",
            "Makespan, s",
            "Peak memory");
    for (Map.Entry<String, String> side :
        List.of(
            Map.entry("myrmex", "Myrmex's HEFT"), Map.entry("textbook", "HEFT as in its paper"))) {
      List<Bench.Run> runs = new ArrayList<>();
      for (int seed = 1; seed <= bench.seeds(); seed++) {
        runs.add(bench.peer(HEAP, HeftTime.class, side.getKey(), tasks, seed));
      }
      plans.row(
          side.getValue(),
          Table.number(2, Bench.Run.figures(runs, "/seconds")),
          Table.number(0, Bench.Run.figures(runs, "/makespan")),
          memoryOf(runs));
    }
    Table rates = new Table(Table.count(events) + " events", "Millions a second", "Peak memory");
    for (Map.Entry<String, String> side :
        List.of(
            Map.entry("myrmex", "Myrmex's core"), Map.entry("cloudsim", "CloudSim Plus 8.5.7"))) {
      List<Bench.Run> runs = new ArrayList<>();
      while (runs.size() < bench.seeds()) {
        runs.add(bench.peer(HEAP, EventRate.class, side.getKey(), events));
      }
      rates.row(
          side.getValue(),
          Table.number(2, Bench.Run.figures(runs, "/millions_per_s")),
          memoryOf(runs));
    }
    return plans + "\n" + rates;
  }

  private static String memoryOf(List<Bench.Run> runs) {
    return Table.gigabytes(runs.stream().mapToDouble(Bench.Run::peakBytes).toArray());
  }
}
