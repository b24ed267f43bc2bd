package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The solvers and the textbook colony beside the colony, on three of the largest instances. */
final class LargePeers {
  private static final List<Method> METHODS =
      List.of(MyrmexMethod.COLONY, new CpSat(), new Highs(), MyrmexMethod.ACS);
  private static final List<String> INSTANCES =
      List.of("2048x64/A.u_c_hihi.gz", "2048x64/A.u_i_hihi.gz", "2048x64/A.u_s_hihi.gz");

  private LargePeers() {}

  static Duration expected(Bench bench) {
    return bench.searchTime(LargeInstances.SECONDS, METHODS.size() * INSTANCES.size());
  }

  static String measure(Bench bench) throws IOException, InterruptedException {
    List<Published> instances = Published.named(bench, INSTANCES);
    List<String> header = Series.gapHeader("Method", instances);
    header.add("Time a run");
    Table table = new Table(header.toArray(String[]::new));
    for (Method method : METHODS) {
      Series series =
          Series.measure(bench, method, instances, bench.budget(LargeInstances.SECONDS));
      List<String> cells = series.gapCells(method.label());
      cells.add(Table.duration(series.meanSeconds()));
      table.row(cells.toArray());
    }
    return table.toString();
  }
}
