package myrmex.grid.replanning;

import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.grid.execution.Outlook;
import myrmex.grid.execution.Situation;
import myrmex.grid.resources.Step;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Part 1: how well each resource has performed, and how often it has changed, as observed so far.
 */
final class Dynamics {
  static final Setting LEAST_CHANGE = Setting.number("least_change", 0, 0.9);

  private final double leastChange;
  private final double[] firstSeen;
  private final Step[] last;
  private final double[] work;
  private final double[] secondsPresent;
  private final int[] changes;

  /** Each resource's speed at the last change that was counted. */
  private final double[] level;

  Dynamics(int resources, Scenario scenario) {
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
    return periodOf(watched(resource, now), changes[resource]);
  }

  /** The same over all resources: how long a speed lasts, in this environment. */
  double period(double now) {
    return periodOf(
        IntStream.range(0, last.length).mapToDouble(resource -> watched(resource, now)).sum(),
        Arrays.stream(changes).sum());
  }

  private double watched(int resource, double now) {
    return Math.max(0, now - firstSeen[resource]);
  }

  private static double periodOf(double seconds, int changes) {
    return changes == 0 || seconds == 0 ? Double.POSITIVE_INFINITY : seconds / changes;
  }

  /** Each resource keeps its speed for its period, and then has its mean performance. */
  Outlook outlook(Situation situation) {
    double now = situation.now();
    double[] until = new double[last.length];
    double[] later = new double[last.length];
    for (int resource = 0; resource < last.length; resource++) {
      until[resource] = changes[resource] == 0 ? now : now + period(resource, now);
      later[resource] = performance(resource, now);
    }
    return new Outlook(situation, until, later);
  }
}
