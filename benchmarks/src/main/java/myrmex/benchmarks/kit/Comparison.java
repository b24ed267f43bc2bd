package myrmex.benchmarks.kit;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import myrmex.benchmarks.harness.Table;
import myrmex.colony.Budget;
import myrmex.colony.Scheduler;
import myrmex.colony.TimelineSolution;
import myrmex.core.TypedNumber;
import myrmex.gpu.Device;

/**
 * Timed searches side by side. A batch and a seed count only once every entry has run them, so the
 * rows stay comparable when time runs out.
 */
record Comparison(
    String title, List<KitBatch> batches, int seeds, boolean exactSearch, List<Entry> entries) {
  /** A search on one island. With 0 ants, the hardware decides their number. */
  record Entry(Device device, double seconds, int ants) {
    static Entry cores(double seconds) {
      return new Entry(Device.CPU, seconds, 0);
    }

    static Entry gpu(double seconds) {
      return new Entry(Device.GPU, seconds, 0);
    }

    String label() {
      return (device == Device.GPU ? "GPU, " : "Cores, ")
          + TypedNumber.format(seconds)
          + " s"
          + (ants == 0 ? "" : ", " + Table.count(ants) + " ants");
    }

    Budget budget() {
      Budget budget = Budget.ofTime(Duration.ofNanos(Math.round(seconds * 1e9)));
      return ants == 0 ? budget : budget.withAnts(ants);
    }
  }

  private record Run(double gap, long steps, double searchSeconds, double callSeconds) {}

  /** The budgets of all runs, added up. */
  double plannedSeconds() {
    return seeds * batches.size() * entries.stream().mapToDouble(Entry::seconds).sum();
  }

  /** Returns Markdown. */
  String measure(TimeLimit limit) throws IOException, InterruptedException {
    List<List<Run>> finished = new ArrayList<>();
    int planned = seeds * batches.size();
    while (finished.size() < planned) {
      KitBatch batch = batches.get(finished.size() % batches.size());
      int seed = 1 + finished.size() / batches.size();
      Optional<List<Run>> runs = limit.run(() -> runAll(batch, seed));
      if (runs.isEmpty()) {
        break;
      }
      finished.add(runs.get());
    }
    if (finished.isEmpty()) {
      return "Not measured: the time ran out.\n";
    }
    String extent =
        finished.size() == planned
            ? "Each row is the mean of %d runs: every instance with %d seeds."
                .formatted(planned, seeds)
            : "**The time ran out** after %d of the %d runs of each row."
                .formatted(finished.size(), planned);
    return table(finished) + "\n" + extent + "\n";
  }

  private List<Run> runAll(KitBatch batch, int seed) throws IOException, InterruptedException {
    List<Run> runs = new ArrayList<>();
    for (Entry entry : entries) {
      Scheduler scheduler = new Scheduler().budget(entry.budget()).device(entry.device).seed(seed);
      if (!exactSearch) {
        scheduler.withoutExactSearch();
      }
      long began = System.nanoTime();
      TimelineSolution solution = scheduler.solve(batch.workload());
      double seconds = (System.nanoTime() - began) / 1e9;
      if (entry.device == Device.GPU && solution.steps() > 0) {
        CheckFailedException.requireGpu("the search of " + batch.label(), solution.device());
      }
      runs.add(new Run(batch.gap(solution), solution.steps(), solution.searchSeconds(), seconds));
    }
    return runs;
  }

  private Table table(List<List<Run>> finished) {
    Table table = new Table("Search", "Mean gap", "Million steps a second", "Whole call");
    for (int i = 0; i < entries.size(); i++) {
      int entry = i;
      List<Run> runs = finished.stream().map(all -> all.get(entry)).toList();
      table.row(
          entries.get(entry).label(),
          Table.percent(mean(runs, Run::gap)),
          Table.number(
              1, mean(runs, run -> (double) run.steps) / mean(runs, Run::searchSeconds) / 1e6),
          Table.duration(mean(runs, Run::callSeconds)));
    }
    return table;
  }

  private static double mean(List<Run> runs, ToDoubleFunction<Run> figure) {
    return runs.stream().mapToDouble(figure).average().orElseThrow();
  }
}
