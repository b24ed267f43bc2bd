package myrmex.grid.replanning;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.grid.execution.Situation;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/** Part 3: whether a change is worth a new plan. A lost resource needs one in any case. */
record Triggers(Scenario scenario, Dynamics dynamics) {
  static final Setting TOLERATED_DELAY = Setting.number("tolerated_delay", 0, 10);
  static final Setting WORTHWHILE_GAIN = Setting.number("worthwhile_gain", 0, 10);
  static final List<Setting> SETTINGS = List.of(TOLERATED_DELAY, WORTHWHILE_GAIN);

  /** The first layer: the resource has an unfinished task, or has become able to help one. */
  boolean touches(int resource, Drift drift) {
    Situation situation = drift.situation();
    return IntStream.range(0, situation.dag().size())
            .anyMatch(task -> !situation.isFinished(task) && situation.resourceOf(task) == resource)
        || (drift.gainOf(resource) > 0
            && !situation.waiting(task -> drift.couldGain(task, resource)).isEmpty());
  }

  /**
   * The second: the changes since the last plan are more than its slack absorbs, or add much speed.
   */
  boolean matters(Drift drift, int[] usable) {
    double left = drift.then().makespan() - drift.situation().now();
    double delay = drift.now().makespan() - drift.then().makespan();
    double gained = Arrays.stream(usable).mapToDouble(drift::gainOf).sum();
    return delay > scenario.number(TOLERATED_DELAY) * left
        || gained > scenario.number(WORTHWHILE_GAIN) * Arrays.stream(drift.speedsThen()).sum();
  }

  /**
   * The third: how long to wait before looking again; 0 to plan now. Times are unreliable if the
   * resource is likely to change again before the next task starts anywhere.
   */
  double delay(int resource, Drift drift) {
    double now = drift.situation().now();
    double nextStart =
        Arrays.stream(drift.now().order())
            .mapToDouble(task -> drift.now().start()[task])
            .min()
            .orElse(now);
    double period = dynamics.period(resource, now);
    return now + period < nextStart ? period : 0;
  }

  /**
   * How long a plan may stand without a look at it; infinite if nothing has ever changed. The look
   * comes in time for the first moment at which a task that was left for later is due.
   */
  double patience(double now, double plannedEnd, DoubleStream dueAt) {
    double period = dynamics.period(now);
    double tolerated = scenario.number(TOLERATED_DELAY) * (plannedEnd - now);
    return dueAt
        .map(time -> time - now)
        .filter(due -> due > 0)
        .map(due -> Math.max(due - period, due / 2))
        .reduce(Math.max(period, tolerated), Math::min);
  }
}
