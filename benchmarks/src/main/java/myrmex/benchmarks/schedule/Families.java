package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Generated;
import myrmex.benchmarks.harness.Instance;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Runner;
import myrmex.benchmarks.harness.Series;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;

/** A short search of the colony beside a longer one of each solver, on the seven families. */
public final class Families {
  private static final int COLONY_SECONDS = 3;
  private static final int SOLVER_SECONDS = 10;
  private static final int SAMPLED_SHAPES = 6;

  private final Series colony;
  private final List<Series> solvers;

  Families(Series colony, List<Series> solvers) {
    this.colony = colony;
    this.solvers = solvers;
  }

  private static List<Generated> instances(Bench bench) {
    return Generated.rotation(bench.allShapes() ? Generated.SHAPES : SAMPLED_SHAPES);
  }

  public static Duration expected(Bench bench) {
    int count = instances(bench).size();
    return bench
        .budget(COLONY_SECONDS)
        .multipliedBy(count)
        .plus(bench.peerTime(SOLVER_SECONDS, Method.solvers().size() * count));
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    List<Generated> instances = instances(bench);
    Runner runner = bench.runner();
    Series colony =
        runner.measure(MyrmexMethod.colony(bench), instances, bench.budget(COLONY_SECONDS), 1);
    List<Series> solvers = new ArrayList<>();
    for (Method solver : Method.solvers()) {
      solvers.add(
          runner.measure(solver, instances, bench.budget(SOLVER_SECONDS), bench.peerSeeds()));
    }
    return new Families(colony, solvers).render(instances);
  }

  String render(List<Generated> instances) {
    Map<String, List<Generated>> groups = new LinkedHashMap<>();
    for (Generated instance : instances) {
      groups
          .computeIfAbsent("`" + instance.family() + "`", name -> new ArrayList<>())
          .add(instance);
    }
    groups.put("All", instances);
    return standings(groups) + "\n" + proofs(groups) + new Bounds(all()).check() + "\n" + losses();
  }

  private List<Series> all() {
    List<Series> all = new ArrayList<>(List.of(colony));
    all.addAll(solvers);
    return all;
  }

  private Table standings(Map<String, List<Generated>> groups) {
    Table table =
        new Table(
            "The colony against the better solver, synthetic",
            "Ahead",
            "Level",
            "Behind",
            "Level or ahead");
    groups.forEach(
        (name, group) -> {
          long ahead = group.stream().filter(instance -> lead(instance) > 0).count();
          long behind = group.stream().filter(instance -> lead(instance) < 0).count();
          table.row(
              name,
              ahead,
              group.size() - ahead - behind,
              behind,
              Table.share(group.size() - behind, group.size()));
        });
    return table;
  }

  private Table proofs(Map<String, List<Generated>> groups) {
    Table table = new Table("Family", "Method", "Mean reported gap", "Proven", "Time a run");
    groups.forEach(
        (name, group) -> {
          for (Series method : all()) {
            Series series = method.restrictedTo(group);
            table.row(
                name,
                series.label(),
                series.reportedGap(),
                series.proven(),
                Table.duration(series.meanSeconds()));
          }
        });
    return table;
  }

  private String losses() {
    List<Instance> lost = colony.instances().stream().filter(one -> lead(one) < 0).toList();
    if (lost.isEmpty()) {
      return "The colony is behind on no instance.\n";
    }
    List<String> header = new ArrayList<>(List.of("Makespans where the colony is behind"));
    all().forEach(series -> header.add(series.label()));
    Table table = new Table(header.toArray(String[]::new));
    for (Instance instance : lost) {
      List<String> cells = new ArrayList<>(List.of(instance.label()));
      for (Series series : all()) {
        double makespan = makespan(series, instance);
        int decimals = makespan == Math.rint(makespan) ? 0 : 1;
        cells.add(Double.isFinite(makespan) ? Table.number(decimals, makespan) : "none");
      }
      table.row(cells.toArray());
    }
    return table.toString();
  }

  /** By how much the colony's makespan is under the better solver's. */
  private double lead(Instance instance) {
    double rival = solvers.stream().mapToDouble(one -> makespan(one, instance)).min().orElseThrow();
    return rival - makespan(colony, instance);
  }

  private static double makespan(Series series, Instance instance) {
    return series.on(instance).mapToDouble(Trial::finalMakespan).average().orElseThrow();
  }
}
