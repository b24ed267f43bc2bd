package myrmex.grid.replanning;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.execution.TimeEstimator;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Part 1 of G-DERM: each resource's mean speed and mean time between changes, as observed so far.
 */
final class ResourceDynamics {
  static final Setting LEAST_CHANGE = Setting.number("least_change", 0, 0.9);

  private final double leastChange;
  private final double[] firstSeen;
  private final Step[] last;
  private final double[] work;
  private final double[] secondsPresent;
  private final int[] changes;

  /** Each resource's speed at the last change that was counted. */
  private final double[] level;

  ResourceDynamics(int resources, Scenario scenario) {
    leastChange = scenario.number(LEAST_CHANGE);
    firstSeen = new double[resources];
    Arrays.fill(firstSeen, Double.POSITIVE_INFINITY);
    last = new Step[resources];
    Arrays.fill(last, new Step(0, 0));
    work = new double[resources];
    secondsPresent = new double[resources];
    changes = new int[resources];
    level = new double[resources];
  }

  void observe(int resource, Step step) {
    Step before = last[resource];
    if (before.speed() > 0) {
      work[resource] += before.speed() * (step.time() - before.time());
      secondsPresent[resource] += step.time() - before.time();
    }
    if (Double.isInfinite(firstSeen[resource])) {
      firstSeen[resource] = step.time();
      level[resource] = step.speed();
    } else if (Math.abs(step.speed() - level[resource])
        > leastChange * Math.max(step.speed(), level[resource])) {
      level[resource] = step.speed();
      changes[resource]++;
    }
    last[resource] = step;
  }

  /** Its mean speed while it was present. */
  double performance(int resource, double now) {
    Step step = last[resource];
    double lately = step.speed() > 0 ? now - step.time() : 0;
    double seconds = secondsPresent[resource] + lately;
    return seconds > 0 && changes[resource] > 0
        ? (work[resource] + step.speed() * lately) / seconds
        : step.speed();
  }

  /** The mean time between its changes; infinite if it has had none. */
  double period(int resource, double now) {
    return periodOf(observedSeconds(resource, now), changes[resource]);
  }

  /** The environment's period: the time observed on all resources, divided by all their changes. */
  double period(double now) {
    return periodOf(
        IntStream.range(0, last.length)
            .mapToDouble(resource -> observedSeconds(resource, now))
            .sum(),
        Arrays.stream(changes).sum());
  }

  private double observedSeconds(int resource, double now) {
    return Math.max(0, now - firstSeen[resource]);
  }

  private static double periodOf(double seconds, int changes) {
    return changes == 0 || seconds == 0 ? Double.POSITIVE_INFINITY : seconds / changes;
  }

  /** Assumes that each resource keeps its speed for one period, and then returns to its mean. */
  TimeEstimator estimator(ExecutionState state) {
    double now = state.now();
    double[] until = new double[last.length];
    double[] later = new double[last.length];
    for (int resource = 0; resource < last.length; resource++) {
      until[resource] = changes[resource] == 0 ? now : now + period(resource, now);
      later[resource] = performance(resource, now);
    }
    return new TimeEstimator(state, until, later);
  }
}
