package myrmex.grid.replanning;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import myrmex.grid.execution.ExecutionState;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Part 3 of G-DERM: three tests of whether a change is worth a new plan. A lost task always forces
 * one.
 */
record Triggers(Scenario scenario, ResourceDynamics dynamics) {
  static final Setting TOLERATED_DELAY = Setting.number("tolerated_delay", 0, 10);
  static final Setting WORTHWHILE_GAIN = Setting.number("worthwhile_gain", 0, 10);
  static final List<Setting> SETTINGS = List.of(TOLERATED_DELAY, WORTHWHILE_GAIN);

  /**
   * Test 1: the resource has an unfinished task, or is now fast enough to end a waiting task
   * sooner.
   */
  boolean isRelevant(int resource, PlanDeviation deviation) {
    ExecutionState state = deviation.state();
    return IntStream.range(0, state.dag().size())
            .anyMatch(task -> !state.isFinished(task) && state.resourceOf(task) == resource)
        || (deviation.gainOf(resource) > 0
            && !state.waiting(task -> deviation.couldGain(task, resource)).isEmpty());
  }

  /**
   * Test 2, over all changes since the last plan: delay > tolerated_delay × time left, or speed
   * gained > worthwhile_gain × total speed.
   */
  boolean isSignificant(PlanDeviation deviation, int[] usable) {
    double left = deviation.planned().makespan() - deviation.state().now();
    double delay = deviation.current().makespan() - deviation.planned().makespan();
    double gained = Arrays.stream(usable).mapToDouble(deviation::gainOf).sum();
    return delay > scenario.number(TOLERATED_DELAY) * left
        || gained
            > scenario.number(WORTHWHILE_GAIN) * Arrays.stream(deviation.plannedSpeeds()).sum();
  }

  /**
   * Test 3: how long to postpone the decision; 0 to plan now. It is one period if the resource is
   * likely to change again before any task starts.
   */
  double delay(int resource, PlanDeviation deviation) {
    double now = deviation.state().now();
    double nextStart =
        Arrays.stream(deviation.current().order())
            .mapToDouble(task -> deviation.current().start()[task])
            .min()
            .orElse(now);
    double period = dynamics.period(resource, now);
    return now + period < nextStart ? period : 0;
  }

  /**
   * The time until the next check without a change: max(period, tolerated_delay × time left), which
   * is infinite if nothing has ever changed. It is shortened so as to come before any deferred task
   * is due.
   */
  double recheckDelay(double now, double plannedEnd, DoubleStream dueAt) {
    double period = dynamics.period(now);
    double tolerated = scenario.number(TOLERATED_DELAY) * (plannedEnd - now);
    return dueAt
        .map(time -> time - now)
        .filter(due -> due > 0)
        .map(due -> Math.max(due - period, due / 2))
        .reduce(Math.max(period, tolerated), Math::min);
  }
}
