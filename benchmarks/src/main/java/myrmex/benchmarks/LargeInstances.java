package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** The colony and the heuristics on the eighteen larger instances, beside the published records. */
final class LargeInstances {
  static final int SECONDS = 20;

  private LargeInstances() {}

  static Duration expected(Bench bench) throws IOException {
    return bench.searchTime(SECONDS, instances(bench).size());
  }

  private static List<Published> instances(Bench bench) throws IOException {
    return Published.list(bench, "1024x32", "2048x64");
  }

  static String measure(Bench bench) throws IOException, InterruptedException {
    List<Published> instances = instances(bench);
    Series colony = Series.measure(bench, MyrmexMethod.COLONY, instances, bench.budget(SECONDS));
    Table means = new Table("Method", "Mean gap to the LP bound");
    means.row(colony.method().label(), Table.gap(colony.meanGaps()));
    for (Method heuristic : MyrmexMethod.HEURISTICS) {
      means.row(
          heuristic.label(),
          Table.gap(Series.measure(bench, heuristic, instances, Duration.ZERO).meanGaps()));
    }
    means.row("Published records", Table.percent(Published.meanRecordGap(instances)));
    Table each = new Table("Instance", "The colony's gap", "The record's gap");
    for (Published instance : instances) {
      each.row(
          instance.label(), Table.gap(colony.gaps(instance)), Table.percent(instance.recordGap()));
    }
    Table met = new Table("Seed", "Instances at or under the record");
    long[] counts = colony.recordsMet();
    for (int i = 0; i < counts.length; i++) {
      met.row(i + 1, counts[i] + " of " + instances.size());
    }
    return means + "\n" + each + "\n" + met;
  }
}
