package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Family;
import myrmex.benchmarks.harness.Generated;
import myrmex.benchmarks.harness.Instance;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Published;
import myrmex.colony.Algorithm;
import myrmex.colony.Mechanism;

/** What each mechanism, the ants, the islands and the exact search are worth at equal time. */
public final class Ablation {
  static final int SECONDS = 1;

  /** From 3.3 to 10 tasks to a machine. */
  private static final List<Generated> FEW_TASKS =
      List.of(
          new Generated(Family.U_10_100, 200, 50),
          new Generated(Family.U_100_200, 500, 50),
          new Generated(Family.TASK_CORRELATED, 100, 30),
          new Generated(Family.MACHINE_CORRELATED, 200, 40));

  private Ablation() {}

  private static Map<String, Method> variants(Bench bench) {
    MyrmexMethod ants = MyrmexMethod.colony(bench).withoutExactSearch();
    Map<String, Method> variants = new LinkedHashMap<>();
    variants.put("The default: ants and exact search", MyrmexMethod.colony(bench));
    variants.put("Ants alone", ants);
    for (Mechanism mechanism : Mechanism.values()) {
      variants.put("Ants without `" + mechanism + "`", ants.without(mechanism));
    }
    variants.put("Ants on 1 island", ants.onOneIsland());
    variants.put(
        "Local search alone", MyrmexMethod.of(bench, Algorithm.LOCAL_SEARCH).withoutExactSearch());
    return variants;
  }

  public static Duration expected(Bench bench) throws IOException {
    int instances = Published.sample(bench.data()).size() + FEW_TASKS.size();
    return bench
        .searchTime(SECONDS, variants(bench).size() * instances)
        .plus(bench.peerTime(SECONDS, Method.solvers().size() * instances));
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    return table(bench, "Published, 32 tasks to a machine", Published.sample(bench.data()))
        + "\n"
        + table(bench, "Synthetic, few tasks to a machine", FEW_TASKS);
  }

  private static String table(Bench bench, String heading, List<? extends Instance> instances)
      throws IOException, InterruptedException {
    GapTable table = new GapTable(bench, instances);
    for (Map.Entry<String, Method> variant : variants(bench).entrySet()) {
      table.measure(variant.getKey(), variant.getValue(), bench.budget(SECONDS), bench.seeds());
    }
    table.measureSolvers(bench.budget(SECONDS));
    return table.render(heading);
  }
}
