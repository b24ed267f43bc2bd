package myrmex.benchmarks;

import java.io.IOException;
import java.util.List;
import myrmex.benchmarks.Bench.Run;

/** The colony on the twelve 512×16 instances, beside its seed and the published records. */
final class BraunInstances {
  private BraunInstances() {}

  static String measure(Bench bench) throws IOException, InterruptedException {
    List<Published> instances = Published.list(bench, "512x16");
    double[] colony = new double[bench.seeds()];
    for (int seed = 1; seed <= colony.length; seed++) {
      colony[seed - 1] = meanGap(bench, instances, "colony", seed);
    }
    double records =
        instances.stream().mapToDouble(i -> i.gap(i.recordMakespan())).average().orElseThrow();
    return new Table("Method", "Mean gap to the LP bound")
        .row("Colony, 10 s", Table.percent(colony))
        .row("Min-min", Table.percent(meanGap(bench, instances, "min-min", 1)))
        .row("Published records", Table.percent(records))
        .toString();
  }

  private static double meanGap(Bench bench, List<Published> instances, String algorithm, int seed)
      throws IOException, InterruptedException {
    double sum = 0;
    for (Published instance : instances) {
      Run run =
          bench.myrmex(
              "2g",
              "schedule",
              "--etc",
              instance.file(),
              "--algorithm",
              algorithm,
              "--device",
              "cpu",
              "--seed",
              seed);
      sum += instance.gap(run.summary().path("makespan").asDouble());
    }
    return sum / instances.size();
  }
}
