package myrmex.benchmarks.harness;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;

/** Runs methods on instances, unless the results have those runs already. */
public final class Runner {
  private static final int WARM_UP_SECONDS = 2;

  /** No table has this shape. */
  private static final Generated WARM_UP = new Generated(Family.TASK_CORRELATED, 300, 35);

  private final Bench bench;
  private double warmUpSeconds;

  Runner(Bench bench) {
    this.bench = bench;
  }

  /** A method that does not search is run once, whatever the seeds and the budget. */
  public Series measure(
      Method method, List<? extends Instance> instances, Duration budget, int seeds)
      throws IOException, InterruptedException {
    List<List<Trial>> bySeed = new ArrayList<>();
    double seconds = method.searches() ? budget.toNanos() / 1e9 : 0;
    for (int seed = 1; seed <= (method.searches() ? seeds : 1); seed++) {
      List<Trial> trials = new ArrayList<>();
      for (Instance instance : instances) {
        Trial.Key key = new Trial.Key(method.id(), instance.name(), seed, seconds);
        trials.add(bench.results().get(key, () -> run(method, instance, budget, key)));
      }
      bySeed.add(trials);
    }
    return new Series(method, List.copyOf(instances), bySeed);
  }

  /** Keeps the schedule if it beats a record. */
  private Trial run(Method method, Instance instance, Duration budget, Trial.Key key)
      throws IOException, InterruptedException {
    warmUp();
    Problem problem = instance.read();
    // One method's garbage is not collected on the next one's clock.
    System.gc();
    Method.Outcome outcome = method.solve(problem, budget, key.seed());
    Double makespan = null;
    int[] machineOf = outcome.machineOf();
    if (machineOf != null) {
      Schedule schedule = Schedule.evaluate(problem, machineOf);
      makespan = schedule.makespan();
      if (instance instanceof Published published) {
        bench.recordBook().offer(published, problem, schedule);
      }
    }
    Trial trial =
        new Trial(
            key,
            makespan,
            outcome.seconds(),
            outcome.history(),
            Map.of(Trial.BOUND, outcome.bound()));
    System.err.printf(
        Locale.ROOT,
        "  %s, %s, seed %d: makespan %.2f, bound %.2f, %s%n",
        key.method(),
        key.instance(),
        key.seed(),
        trial.finalMakespan(),
        trial.bound(),
        Table.duration(trial.seconds()));
    return trial;
  }

  /**
   * Otherwise a part's first runs would pay for the JVM's compiling. A search that ends early is
   * repeated, until half the time is spent.
   */
  private void warmUp() throws IOException, InterruptedException {
    Duration time = bench.budget(WARM_UP_SECONDS);
    while (warmUpSeconds < time.toNanos() / 1e9 / 2) {
      warmUpSeconds += MyrmexMethod.colony(bench).solve(WARM_UP.read(), time, 0).seconds();
    }
  }
}
