package myrmex.grid.check;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import myrmex.core.dag.Dag;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Step;

/**
 * Validates an executed schedule against its workflows and resources, independently of the
 * simulation.
 */
public final class Checker {
  /** A workflow that became known at this second, and the attempts at its tasks. */
  public record Executed(Dag dag, double arrival, List<Attempt> attempts) {}

  private final List<Resource> resources;
  private final List<NavigableMap<Double, Double>> speeds = new ArrayList<>();
  private final double rounding;

  private Checker(List<Resource> resources, double last) {
    this.resources = resources;
    this.rounding = 1e-9 * last;
    for (Resource resource : resources) {
      NavigableMap<Double, Double> speed = new TreeMap<>(Map.of(Double.NEGATIVE_INFINITY, 0.0));
      for (Step step : resource.steps()) {
        if (step.time() > last) {
          break;
        }
        speed.put(step.time() + 0.0, step.speed());
      }
      speeds.add(speed);
    }
  }

  /** Throws an {@link IllegalStateException} that names the first rule which is broken. */
  public static void check(List<Resource> resources, List<Executed> workflows) {
    List<Attempt> all = workflows.stream().flatMap(workflow -> workflow.attempts.stream()).toList();
    Checker checker =
        new Checker(resources, all.stream().mapToDouble(Attempt::end).max().orElse(0));
    workflows.forEach(checker::replay);
    checker.requireNoOverlap(all);
  }

  private void replay(Executed workflow) {
    Dag dag = workflow.dag;
    Attempt[] finished = new Attempt[dag.size()];
    for (Attempt attempt : workflow.attempts) {
      if (attempt.finished()) {
        require(finished[attempt.task()] == null, attempt, "finishes twice");
        finished[attempt.task()] = attempt;
      }
    }
    for (int task = 0; task < dag.size(); task++) {
      if (finished[task] == null) {
        throw new IllegalStateException(
            "the schedule is wrong: task " + dag.name(task) + " never finishes");
      }
    }
    for (Attempt attempt : workflow.attempts) {
      require(
          workflow.arrival <= attempt.assigned()
              && attempt.assigned() <= attempt.start()
              && attempt.start() <= attempt.end(),
          attempt,
          "has its times out of order");
      require(
          attempt.finished() || attempt.end() <= finished[attempt.task()].start(),
          attempt,
          "runs twice at once");
      requireInputs(dag, attempt, finished);
      requireWork(dag.work(attempt.task(), attempt.resource()), attempt);
    }
  }

  private void requireInputs(Dag dag, Attempt attempt, Attempt[] finished) {
    int[] parents = dag.parents(attempt.task());
    for (int i = 0; i < parents.length; i++) {
      Attempt parent = finished[parents[i]];
      require(parent.end() <= attempt.start(), attempt, "starts before a parent has ended");
      if (parent.resource() != attempt.resource()) {
        double link =
            Math.min(
                resources.get(parent.resource()).bandwidth(),
                resources.get(attempt.resource()).bandwidth());
        double sent = Math.max(parent.end(), attempt.assigned());
        require(
            sent + dag.dataIn(attempt.task())[i] / link <= attempt.start() + rounding,
            attempt,
            "starts before its data has arrived");
      }
    }
  }

  private void requireWork(double work, Attempt attempt) {
    NavigableMap<Double, Double> speed = speeds.get(attempt.resource());
    double from = attempt.start();
    double current = Objects.requireNonNull(speed.floorEntry(from)).getValue();
    if (from == attempt.end()) { // It may have come just before the resource left.
      current = Math.max(current, Objects.requireNonNull(speed.lowerEntry(from)).getValue());
    }
    double slowest = current;
    double fastest = current;
    double done = 0;
    for (Map.Entry<Double, Double> step :
        speed.subMap(from, false, attempt.end(), false).entrySet()) {
      done += current * (step.getKey() - from);
      from = step.getKey();
      current = step.getValue();
      slowest = Math.min(slowest, current);
      fastest = Math.max(fastest, current);
    }
    done += current * (attempt.end() - from);
    require(slowest > 0, attempt, "runs on an absent resource");
    if (attempt.finished()) {
      require(
          Math.abs(done - work) <= rounding * fastest,
          attempt,
          "does not last as long as its work");
    } else {
      require(
          speed.getOrDefault(attempt.end(), 1.0) == 0,
          attempt,
          "is dropped by a resource that stays");
    }
  }

  private void requireNoOverlap(List<Attempt> attempts) {
    double[] busyUntil = new double[resources.size()];
    for (Attempt attempt :
        attempts.stream()
            .sorted(Comparator.comparingDouble(Attempt::start).thenComparingDouble(Attempt::end))
            .toList()) {
      require(busyUntil[attempt.resource()] <= attempt.start(), attempt, "overlaps another");
      busyUntil[attempt.resource()] = attempt.end();
    }
  }

  private static void require(boolean holds, Attempt attempt, String otherwise) {
    if (!holds) {
      throw new IllegalStateException("the schedule is wrong: " + attempt + " " + otherwise);
    }
  }
}
