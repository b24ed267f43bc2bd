package myrmex.benchmarks;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;

/**
 * One method's runs on published instances. A run that found no schedule has an infinite gap.
 *
 * @param bySeed for each seed, a run for each instance
 */
record Series(Method method, List<Published> instances, List<List<Trial>> bySeed) {
  /** Runs whatever the results lack, and keeps the schedules that beat a record. */
  static Series measure(Bench bench, Method method, List<Published> instances, Duration budget)
      throws IOException, InterruptedException {
    List<List<Trial>> bySeed = new ArrayList<>();
    double seconds = method.searches() ? budget.toNanos() / 1e9 : 0;
    for (int seed = 1; seed <= (method.searches() ? bench.seeds() : 1); seed++) {
      List<Trial> trials = new ArrayList<>();
      for (Published instance : instances) {
        Trial.Key key = new Trial.Key(method.id(), instance.name(), seed, seconds);
        trials.add(bench.results().get(key, () -> run(bench, method, instance, budget, key)));
      }
      bySeed.add(trials);
    }
    return new Series(method, instances, bySeed);
  }

  private static Trial run(
      Bench bench, Method method, Published instance, Duration budget, Trial.Key key)
      throws IOException, InterruptedException {
    Problem problem = instance.read();
    // One method's garbage is not collected on the next one's clock.
    System.gc();
    Method.Outcome outcome = method.solve(problem, budget, key.seed());
    Double makespan = null;
    int[] machineOf = outcome.machineOf();
    if (machineOf != null) {
      Schedule schedule = Schedule.evaluate(problem, machineOf);
      makespan = schedule.makespan();
      bench.recordBook().offer(instance, problem, schedule);
    }
    Trial trial = new Trial(key, makespan, outcome.seconds(), outcome.history(), Map.of());
    System.err.printf(
        "  %s, %s, seed %d: %s, %s%n",
        key.method(),
        key.instance(),
        key.seed(),
        Table.gap(instance.gap(trial.finalMakespan())),
        Table.duration(trial.seconds()));
    return trial;
  }

  /** For each seed, the mean gap over the instances. */
  double[] meanGaps() {
    return meanGaps(Trial::finalMakespan);
  }

  /** The mean gap over all runs at this time; infinite until each has a schedule. */
  double meanGapAt(double seconds) {
    return Table.mean(meanGaps(trial -> trial.makespanAt(seconds)));
  }

  private double[] meanGaps(ToDoubleFunction<Trial> makespan) {
    return bySeed.stream()
        .mapToDouble(
            trials ->
                IntStream.range(0, instances.size())
                    .mapToDouble(i -> instances.get(i).gap(makespan.applyAsDouble(trials.get(i))))
                    .average()
                    .orElseThrow())
        .toArray();
  }

  /** For each seed, the gap on one instance. */
  double[] gaps(Published instance) {
    int index = instances.indexOf(instance);
    return bySeed.stream()
        .mapToDouble(trials -> instance.gap(trials.get(index).finalMakespan()))
        .toArray();
  }

  /** For each seed, on how many instances the makespan is at or under the record. */
  long[] recordsMet() {
    return bySeed.stream()
        .mapToLong(
            trials ->
                IntStream.range(0, instances.size())
                    .filter(i -> instances.get(i).isMetBy(trials.get(i).finalMakespan()))
                    .count())
        .toArray();
  }

  Stream<Trial> trials() {
    return bySeed.stream().flatMap(List::stream);
  }

  double meanSeconds() {
    return trials().mapToDouble(Trial::seconds).average().orElseThrow();
  }

  /** The cells of a table's row: the name, the gap on each instance, and the mean. */
  List<String> gapCells(String name) {
    List<String> cells = new ArrayList<>(List.of(name));
    instances.forEach(instance -> cells.add(Table.gap(gaps(instance))));
    cells.add(Table.gap(meanGaps()));
    return cells;
  }

  /** The header over {@link #gapCells}. */
  static List<String> gapHeader(String first, List<Published> instances) {
    List<String> cells = new ArrayList<>(List.of(first));
    instances.forEach(instance -> cells.add(instance.label()));
    cells.add("Mean");
    return cells;
  }
}
