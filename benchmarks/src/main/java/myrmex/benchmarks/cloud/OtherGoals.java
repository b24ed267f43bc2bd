package myrmex.benchmarks.cloud;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;

/** The cost under hourly billing, and the mean wait of tasks that arrive over time. */
public final class OtherGoals {
  private static final int WORKFLOW_SECONDS = 2;
  private static final List<String> WORKFLOWS =
      List.of("Epigenomics_100.xml.gz", "Montage_1000.xml.gz");

  private OtherGoals() {}

  public static Duration expectedOfRental(Bench bench) {
    return bench
        .searchTime(Makespans.SHARED_SECONDS + WORKFLOWS.size() * WORKFLOW_SECONDS, 2)
        .plusSeconds(15L * bench.seeds());
  }

  public static Duration expectedOfArrivals(Bench bench) {
    return bench.searchTime(Makespans.SHARED_SECONDS, 1).plusSeconds(15);
  }

  public static String rental(Bench bench) throws IOException, InterruptedException {
    Table table =
        new Table(
            "Instance",
            "Deadline",
            "Cost",
            "Bound",
            "Gap",
            "VMs rented",
            "Shortest schedule",
            "Its cost");
    table.row(rental(bench, new GoogleBatch(bench).whole(), Makespans.SHARED_SECONDS));
    for (String file : WORKFLOWS) {
      table.row(rental(bench, Case.ofWorkflow(bench, file, Vm.fleet(bench)), WORKFLOW_SECONDS));
    }
    return table.toString();
  }

  private static Object[] rental(Bench bench, Case instance, int seconds)
      throws IOException, InterruptedException {
    Runs runs = new Runs(bench, instance);
    List<Trial> shortest = runs.search(seconds, "--billing", "1h");
    long deadline = (long) Math.ceil(2 * Runs.bound(shortest, List.of(), Trial::finalMakespan));
    List<Trial> cheapest =
        runs.search(
            seconds,
            "--billing",
            "1h",
            "--objective",
            "cost",
            "--deadline",
            Long.toString(deadline));
    if (cheapest.stream()
        .anyMatch(trial -> trial.finalMakespan() > deadline * (1 + Trial.ROUNDING))) {
      throw new IllegalStateException(instance.name() + ": a schedule misses its deadline");
    }
    ToDoubleFunction<Trial> cost = Runs.figure(Runs.COST);
    double bound =
        Runs.bound(
            cheapest,
            shortest.stream().filter(trial -> trial.finalMakespan() <= deadline).toList(),
            cost);
    return new Object[] {
      instance.name(),
      deadline + " s",
      Table.number(2, Runs.each(cheapest, cost)),
      Table.number(2, bound),
      Runs.gap(cheapest, cost, bound),
      Table.number(0, Runs.each(cheapest, Runs.figure(Runs.VMS_USED))),
      Table.seconds(Runs.each(shortest, Trial::finalMakespan)),
      Table.number(2, Runs.each(shortest, cost))
    };
  }

  public static String arrivals(Bench bench) throws IOException, InterruptedException {
    Runs runs = new Runs(bench, new GoogleBatch(bench).withArrivals());
    Map<String, List<Trial>> trials = new LinkedHashMap<>();
    trials.put("colony", runs.search(Makespans.SHARED_SECONDS, "--arrivals"));
    for (String heuristic : List.of("mct", "min-min")) {
      trials.put(heuristic, List.of(runs.heuristic(heuristic, "--arrivals")));
    }
    ToDoubleFunction<Trial> wait = Runs.figure(Runs.MEAN_WAIT);
    double bound =
        Runs.bound(trials.values().stream().flatMap(List::stream).toList(), List.of(), wait);
    Table table = new Table("Algorithm", "Mean wait", "Bound on it", "Makespan");
    trials.forEach(
        (name, own) ->
            table.row(
                "`" + name + "`",
                Table.seconds(Runs.each(own, wait)),
                Table.seconds(bound),
                Table.seconds(Runs.each(own, Trial::finalMakespan))));
    return table.toString();
  }
}
