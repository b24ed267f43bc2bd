package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Instance;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.Series;
import myrmex.benchmarks.harness.Table;

/** A table with a row for each method and a column for each instance, which holds the gap. */
final class GapTable {
  private final Bench bench;
  private final List<? extends Instance> instances;
  private final List<String> names = new ArrayList<>();
  private final List<Series> rows = new ArrayList<>();

  GapTable(Bench bench, List<? extends Instance> instances) {
    this.bench = bench;
    this.instances = instances;
  }

  void measure(String name, Method method, Duration budget, int seeds)
      throws IOException, InterruptedException {
    names.add(name);
    rows.add(bench.runner().measure(method, instances, budget, seeds));
  }

  /** Adds a row for each solver. */
  void measureSolvers(Duration budget) throws IOException, InterruptedException {
    for (Method solver : Method.solvers()) {
      measure(solver.label(), solver, budget, bench.peerSeeds());
    }
  }

  /** Returns Markdown, with this heading over the rows' names. */
  String render(String heading) {
    Bounds bounds = new Bounds(rows);
    List<String> header = new ArrayList<>(List.of(heading));
    instances.forEach(instance -> header.add(instance.label()));
    header.addAll(List.of("Mean", "Time a run"));
    Table table = new Table(header.toArray(String[]::new));
    for (int row = 0; row < rows.size(); row++) {
      Series series = rows.get(row);
      List<String> cells = new ArrayList<>(List.of(names.get(row)));
      for (Instance instance : instances) {
        cells.add(Table.gap(series.restrictedTo(List.of(instance)).meanGaps(bounds::of)));
      }
      cells.add(Table.gap(series.meanGaps(bounds::of)));
      cells.add(Table.duration(series.meanSeconds()));
      table.row(cells.toArray());
    }
    return table + bounds.check();
  }
}
