package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Method;
import myrmex.benchmarks.harness.MyrmexMethod;
import myrmex.benchmarks.harness.Series;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;

/** How many known optima the colony and the solvers find and prove, on identical machines. */
public final class IdenticalMachines {
  private static final int SECONDS = 1;

  private IdenticalMachines() {}

  private static List<KnownOptimum> instances(Bench bench) throws IOException {
    return KnownOptimum.readAll(bench.data("makespan/identical-machines.jsonl.gz"));
  }

  private static List<Method> methods(Bench bench) {
    List<Method> methods = new ArrayList<>(List.of(MyrmexMethod.colony(bench)));
    methods.addAll(Method.solvers());
    return methods;
  }

  public static Duration expected(Bench bench) throws IOException {
    return bench
        .budget(SECONDS)
        .multipliedBy((long) methods(bench).size() * instances(bench).size());
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    List<KnownOptimum> instances = instances(bench);
    List<Series> all = new ArrayList<>();
    for (Method method : methods(bench)) {
      all.add(bench.runner().measure(method, instances, bench.budget(SECONDS), 1));
    }
    return render(instances, all);
  }

  static String render(List<KnownOptimum> instances, List<Series> all) {
    Map<String, List<KnownOptimum>> sets = new LinkedHashMap<>();
    for (KnownOptimum instance : instances) {
      sets.computeIfAbsent("`" + instance.set() + "`", name -> new ArrayList<>()).add(instance);
    }
    sets.put("All", instances);
    Table table = new Table("Set", "Method", "Optima found", "Optima proven", "Time a run");
    sets.forEach(
        (name, set) -> {
          for (Series series : all) {
            List<Trial> optimal =
                set.stream()
                    .flatMap(one -> series.on(one).filter(t -> t.finalMakespan() == one.optimum()))
                    .toList();
            table.row(
                name,
                series.method().label(),
                Table.share(optimal.size(), set.size()),
                Table.share(optimal.stream().filter(Trial::isProven).count(), set.size()),
                Table.duration(series.restrictedTo(set).meanSeconds()));
          }
        });
    return table + new Bounds(all).check();
  }
}
