package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Published;
import myrmex.benchmarks.harness.Table;

/** What a GPU's many slow ants would find beside a CPU's few fast ones, shown on the twin. */
public final class Width {
  private static final int CORE_STEPS = 2_400_000;

  /** An ant on a GPU is about this many times slower than one that has a core. */
  private static final int GPU_SLOWDOWN = 3;

  /** A guess at the twin's speed. */
  private static final double STEPS_PER_CORE_SECOND = 20e6;

  /** On 512×16, sixteen ants already end at the optimum or next to it. */
  private static final List<String> INSTANCES =
      List.of(
          "1024x32/A.u_c_hilo.gz",
          "1024x32/A.u_i_lohi.gz",
          "1024x32/A.u_s_hilo.gz",
          "2048x64/A.u_i_hilo.gz");

  private record Row(int ants, int steps, int seeds) {}

  private Width() {}

  /**
   * 16 cores; and an H100's 132 multiprocessors with 2 and with 16 warps each. Each length of walk
   * is the GPU's share of the next.
   */
  private static List<Row> rows(Bench bench) {
    int shortest = bench.scaled(CORE_STEPS / GPU_SLOWDOWN);
    int middle = bench.scaled(CORE_STEPS);
    return List.of(
        new Row(16, shortest, bench.seeds()),
        new Row(264, shortest, bench.seeds()),
        new Row(2112, shortest, bench.peerSeeds()),
        new Row(16, middle, bench.seeds()),
        new Row(264, middle, bench.peerSeeds()),
        new Row(16, bench.scaled(CORE_STEPS * GPU_SLOWDOWN), bench.seeds()));
  }

  public static Duration expected(Bench bench) {
    int instances = INSTANCES.size();
    double steps =
        rows(bench).stream().mapToDouble(row -> (double) row.ants * row.steps * row.seeds).sum();
    double seconds =
        instances * steps / STEPS_PER_CORE_SECOND / Runtime.getRuntime().availableProcessors();
    return Duration.ofSeconds(Math.round(seconds))
        .plus(bench.peerTime(Ablation.SECONDS, Method.solvers().size() * instances));
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    GapTable table = new GapTable(bench, Published.named(bench.data(), INSTANCES));
    MyrmexMethod ants = MyrmexMethod.colony(bench).withoutExactSearch();
    for (Row row : rows(bench)) {
      table.measure(
          "%s ants, %s steps each".formatted(Table.count(row.ants), Table.count(row.steps)),
          ants.inSteps(row.steps, row.ants),
          Duration.ZERO,
          row.seeds);
    }
    table.measureSolvers(bench.budget(Ablation.SECONDS));
    return table.render("Search");
  }
}
