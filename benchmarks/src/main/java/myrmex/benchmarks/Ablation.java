package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import myrmex.colony.Algorithm;
import myrmex.colony.Mechanism;

/** What each mechanism, the ants and the islands are worth at equal time. */
final class Ablation {
  private static final int SECONDS = 3;
  private static final List<String> INSTANCES =
      List.of(
          "512x16/u_i_hihi.0",
          "512x16/u_s_hihi.0",
          "1024x32/A.u_c_hihi.gz",
          "2048x64/A.u_s_hihi.gz");

  private record Variant(String name, Method method) {}

  private Ablation() {}

  private static List<Variant> variants() {
    MyrmexMethod full = MyrmexMethod.COLONY;
    List<Variant> variants = new ArrayList<>();
    variants.add(new Variant("The full colony, " + full.islands() + " islands", full));
    for (Mechanism mechanism : Mechanism.values()) {
      variants.add(new Variant("Without `" + mechanism + "`", full.without(mechanism)));
    }
    variants.add(new Variant("Local search alone", MyrmexMethod.of(Algorithm.LOCAL_SEARCH)));
    variants.add(new Variant("1 island", full.onIslands(1)));
    variants.add(new Variant("4 islands", full.onIslands(4)));
    return variants;
  }

  static Duration expected(Bench bench) {
    return bench.searchTime(SECONDS, variants().size() * INSTANCES.size());
  }

  static String measure(Bench bench) throws IOException, InterruptedException {
    List<Published> instances = Published.named(bench, INSTANCES);
    // Otherwise the first variant alone would pay for the JVM's compiling.
    MyrmexMethod.COLONY.solve(instances.get(0).read(), bench.budget(SECONDS), 0);
    Table table = new Table(Series.gapHeader("Variant", instances).toArray(String[]::new));
    for (Variant variant : variants()) {
      Series series = Series.measure(bench, variant.method(), instances, bench.budget(SECONDS));
      table.row(series.gapCells(variant.name()).toArray());
    }
    return table.toString();
  }
}
