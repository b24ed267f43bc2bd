package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Published;
import myrmex.benchmarks.harness.Series;
import myrmex.benchmarks.harness.Table;

/** Every method on the twelve 512×16 instances, as a table and as a plot. */
public final class SmallInstances {
  private static final int SECONDS = 10;
  private static final double BRIEF_SECONDS = 0.5;
  private static final String PLOT = "gap-against-time.png";

  private SmallInstances() {}

  public static Duration expected(Bench bench) throws IOException {
    int count = instances(bench).size();
    return bench
        .searchTime(BRIEF_SECONDS, count)
        .plus(bench.peerTime(SECONDS, Method.colonyAndPeers(bench).size() * count));
  }

  private static List<Published> instances(Bench bench) throws IOException {
    return Published.list(bench.data(), "512x16");
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    List<Published> instances = instances(bench);
    Series brief =
        bench
            .runner()
            .measure(
                MyrmexMethod.colony(bench), instances, bench.budget(BRIEF_SECONDS), bench.seeds());
    List<Method> methods = new ArrayList<>(Method.colonyAndPeers(bench));
    methods.addAll(MyrmexMethod.heuristics(bench));
    List<Series> plotted = new ArrayList<>();
    for (Method method : methods) {
      plotted.add(
          bench.runner().measure(method, instances, bench.budget(SECONDS), bench.peerSeeds()));
    }
    List<Series> all = new ArrayList<>(List.of(brief));
    all.addAll(plotted);
    double records = Published.meanRecordGap(instances);
    GapPlot.write(
        bench.output("docs").resolve(PLOT),
        instances.size() + " instances of 512 tasks on 16 machines",
        plotted,
        records);
    return table(all, records)
        + new Bounds(all).check()
        + "\n![The mean gap of each method against time]("
        + PLOT
        + ")\n";
  }

  private static String table(List<Series> all, double records) {
    Table table =
        new Table(
            "Method", "Mean gap to the LP bound", "Mean reported gap", "Proven", "Time a run");
    for (Series series : all) {
      boolean searches = series.method().searches();
      table.row(
          series.label(),
          Table.gap(series.meanGaps()),
          searches ? series.reportedGap() : "",
          searches ? series.proven() : "",
          Table.duration(series.meanSeconds()));
    }
    return table.row("Published records", Table.percent(records), "", "", "").toString();
  }
}
