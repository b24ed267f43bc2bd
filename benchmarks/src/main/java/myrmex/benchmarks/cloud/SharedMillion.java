package myrmex.benchmarks.cloud;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Table;
import myrmex.benchmarks.harness.Trial;

/** {@code schedule} as a whole process, on a million synthetic tasks that share 1,000 VMs. */
public final class SharedMillion {
  private static final int TASKS = 1_000_000;
  private static final int SECONDS = 60;

  /** A guess at what a process needs beside its search, and the check of its schedule. */
  private static final int OVERHEAD_SECONDS = 25;

  private static final double MEAN_TASKS_OF_A_JOB = 200;
  private static final double MEDIAN_SECONDS = 60;
  private static final double LONGEST_SECONDS = 4 * 3600;

  private SharedMillion() {}

  public static Duration expected(Bench bench) {
    return bench.searchTime(SECONDS + OVERHEAD_SECONDS, 1).plus(bench.budget(OVERHEAD_SECONDS));
  }

  public static String measure(Bench bench) throws IOException, InterruptedException {
    int tasks = bench.scaled(TASKS);
    List<Vm> fleet = Vm.fleet(bench, 200, 240, 240, 160, 100, 60);
    Runs runs = new Runs(bench, Case.of(bench, "synthetic/shared/" + tasks, jobs(tasks), fleet));
    List<Trial> colony = runs.search(SECONDS);
    List<Trial> list = List.of(runs.heuristic("longest-first"));
    double bound =
        Runs.bound(
            Stream.concat(colony.stream(), list.stream()).toList(),
            List.of(),
            Trial::finalMakespan);
    Table table =
        new Table(
            "Algorithm",
            "Synthetic tasks",
            "Makespan",
            "Bound",
            "Gap",
            "Search",
            "Whole process",
            "Peak resident memory");
    for (List<Trial> trials : List.of(colony, list)) {
      double[] peaks = Runs.each(trials, Runs.figure(Runs.PEAK_BYTES));
      table.row(
          trials.equals(list) ? "`longest-first`" : "`colony`",
          Table.count(tasks),
          Table.seconds(Runs.each(trials, Trial::finalMakespan)),
          Table.seconds(bound),
          Runs.gap(trials, Trial::finalMakespan, bound),
          Table.seconds(Runs.each(trials, Runs.figure(Runs.SEARCH_SECONDS))),
          Table.seconds(Runs.each(trials, Trial::seconds)),
          peaks[0] == 0 ? "not measured" : Table.gigabytes(peaks));
    }
    return table.toString();
  }

  /** As in a trace, the tasks of a job have the same requests and like durations. */
  static List<Job> jobs(int tasks) {
    // Random and StrictMath are specified to the bit, so every JVM draws the same tasks.
    Random random = new Random(1);
    List<Job> jobs = new ArrayList<>();
    while (jobs.size() < tasks) {
      double cpu = StrictMath.pow(2, -8 + 6 * random.nextDouble());
      double memory = cpu * StrictMath.pow(2, -2 + 4 * random.nextDouble());
      double median = MEDIAN_SECONDS * StrictMath.exp(1.4 * random.nextGaussian());
      do {
        double seconds =
            Math.min(LONGEST_SECONDS, median * StrictMath.exp(0.5 * random.nextGaussian()));
        jobs.add(new Job("t" + jobs.size(), up(seconds, 1e3), up(cpu, 1e4), up(memory, 1e4), 0));
      } while (jobs.size() < tasks && random.nextDouble() * MEAN_TASKS_OF_A_JOB >= 1);
    }
    return jobs;
  }

  private static double up(double value, double parts) {
    return Math.ceil(value * parts) / parts;
  }
}
