package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Instance;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Published;
import myrmex.benchmarks.harness.Series;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;

/** The colony, the solvers and the heuristics on the eighteen larger instances. */
public final class LargeInstances {
  private static final int SECONDS = 2;

  private LargeInstances() {}

  public static Duration expected(Bench bench) throws IOException {
    int count = instances(bench).size();
    return bench
        .searchTime(SECONDS, count)
        .plus(bench.peerTime(SECONDS, Method.solvers().size() * count));
  }

  private static List<Published> instances(Bench bench) throws IOException {
    return Published.list(bench.data(), "1024x32", "2048x64");
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    List<Published> instances = instances(bench);
    Duration budget = bench.budget(SECONDS);
    Series colony =
        bench.runner().measure(MyrmexMethod.colony(bench), instances, budget, bench.seeds());
    List<Series> all = new ArrayList<>(List.of(colony));
    List<Method> others = new ArrayList<>(Method.solvers());
    others.addAll(MyrmexMethod.heuristics(bench));
    for (Method method : others) {
      all.add(bench.runner().measure(method, instances, budget, bench.peerSeeds()));
    }
    Table means = new Table("Method", "Mean gap to the LP bound", "Time a run");
    for (Series series : all) {
      means.row(series.method().label(), meanGap(series), Table.duration(series.meanSeconds()));
    }
    means.row("Published records", Table.percent(Published.meanRecordGap(instances)), "");
    return means
        + new Bounds(all).check()
        + "\n"
        + byInstance(colony, instances)
        + "\n"
        + recordsMet(colony, instances);
  }

  /** A solver may need longer than the budget for a first schedule of the largest instances. */
  private static String meanGap(Series series) {
    List<Instance> solved =
        series.instances().stream()
            .filter(instance -> series.on(instance).allMatch(trial -> trial.makespan() != null))
            .toList();
    int missing = series.instances().size() - solved.size();
    return missing == 0 || solved.isEmpty()
        ? Table.gap(series.meanGaps())
        : "%s; no schedule on %d of %d"
            .formatted(
                Table.gap(series.restrictedTo(solved).meanGaps()),
                missing,
                series.instances().size());
  }

  private static Table byInstance(Series colony, List<Published> instances) {
    Table table = new Table("Instance", "The colony's gap", "The record's gap");
    for (Published instance : instances) {
      table.row(
          instance.label(),
          Table.gap(colony.restrictedTo(List.of(instance)).meanGaps()),
          Table.percent(instance.recordGap()));
    }
    return table;
  }

  private static Table recordsMet(Series colony, List<Published> instances) {
    Table table = new Table("Seed", "Instances at or under the record");
    for (List<Trial> trials : colony.bySeed()) {
      long met =
          IntStream.range(0, instances.size())
              .filter(i -> instances.get(i).isMetBy(trials.get(i).finalMakespan()))
              .count();
      table.row(trials.get(0).key().seed(), met + " of " + instances.size());
    }
    return table;
  }
}
