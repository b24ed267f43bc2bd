package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Every method on the twelve 512×16 instances, as a table and as a plot. */
final class SmallInstances {
  private static final int SECONDS = 10;
  private static final String PLOT = "gap-against-time.png";
  private static final List<Method> SEARCHES =
      List.of(MyrmexMethod.COLONY, new CpSat(), new Highs(), MyrmexMethod.ACS);

  private SmallInstances() {}

  static Duration expected(Bench bench) throws IOException {
    return bench.searchTime(SECONDS, SEARCHES.size() * instances(bench).size());
  }

  private static List<Published> instances(Bench bench) throws IOException {
    return Published.list(bench, "512x16");
  }

  static String measure(Bench bench) throws IOException, InterruptedException {
    List<Published> instances = instances(bench);
    List<Method> methods = new ArrayList<>(SEARCHES);
    methods.addAll(MyrmexMethod.HEURISTICS);
    List<Series> all = new ArrayList<>();
    Table table = new Table("Method", "Mean gap to the LP bound", "Time a run");
    for (Method method : methods) {
      Series series = Series.measure(bench, method, instances, bench.budget(SECONDS));
      all.add(series);
      table.row(method.label(), Table.gap(series.meanGaps()), Table.duration(series.meanSeconds()));
    }
    double records = Published.meanRecordGap(instances);
    table.row("Published records", Table.percent(records), "");
    GapPlot.write(
        bench.output("docs").resolve(PLOT),
        instances.size() + " instances of 512 tasks on 16 machines",
        all,
        records);
    return table + "\n![The mean gap of each method against time](" + PLOT + ")\n";
  }
}
