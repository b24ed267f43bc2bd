package myrmex.grid.execution;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import myrmex.core.BadInputException;
import myrmex.core.dag.Dag;
import myrmex.core.event.Simulation;
import myrmex.grid.check.Attempt;
import myrmex.grid.check.Checker;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Step;
import org.jspecify.annotations.Nullable;

/** Simulates one workflow under one policy. Only this class sees the resources' future steps. */
public final class Execution implements PolicyContext {
  /**
   * A new plan must save this share of the remaining time, so that rounding errors do not count.
   */
  private static final double LEAST_GAIN = 1e-6;

  private final Simulation clock = new Simulation();
  private final ExecutionState state;
  private final Dispatcher dispatcher;
  private final ReschedulingPolicy policy;
  private @Nullable Plan plan;
  private int reschedules;
  private int useless;
  private long moved;
  private long planningNanos;

  private Execution(Dag dag, List<Resource> resources, ReschedulingPolicy policy) {
    this.policy = policy;
    state = new ExecutionState(dag, resources, clock);
    dispatcher = new Dispatcher(state, clock);
  }

  /** Runs the workflow to its end. The result has passed the {@link Checker}. */
  public static ExecutionResult of(Dag dag, List<Resource> resources, ReschedulingPolicy policy) {
    Execution execution = new Execution(dag, resources, policy);
    for (int resource = 0; resource < resources.size(); resource++) {
      execution.scheduleSteps(resource, resources.get(resource).steps().iterator());
    }
    execution.invokePolicy(() -> {});
    execution.clock.runUntil(execution.dispatcher::allFinished);
    if (!execution.dispatcher.allFinished()) {
      throw new BadInputException(
          "every resource has left for good before the workflow's end; give the scenario more resources.");
    }
    List<Attempt> attempts = execution.dispatcher.attempts();
    Checker.check(resources, List.of(new Checker.Executed(dag, 0, attempts)));
    return new ExecutionResult(
        attempts,
        execution.clock.now(),
        execution.reschedules,
        execution.useless,
        execution.moved,
        execution.planningNanos / 1e9);
  }

  /** Applies the steps that are due, and schedules the next one. */
  private void scheduleSteps(int resource, Iterator<Step> steps) {
    while (steps.hasNext()) {
      Step step = steps.next();
      if (step.time() > clock.now()) {
        clock.at(
            step.time(),
            () -> {
              applyStep(resource, step);
              scheduleSteps(resource, steps);
              invokePolicy(() -> policy.onResourceChange(resource, this));
            });
        return;
      }
      applyStep(resource, step);
    }
  }

  private void applyStep(int resource, Step step) {
    dispatcher.setSpeed(resource, step.speed());
    policy.observe(resource, step);
  }

  private void invokePolicy(Runnable ifAllAssigned) {
    if (!dispatcher.anyWaiting() || state.present().length == 0) {
      return;
    }
    long before = System.nanoTime();
    if (state.unassigned().isEmpty()) {
      ifAllAssigned.run();
    } else {
      policy.onUnassignedTasks(this);
      if (!state.unassigned().isEmpty()) {
        throw new IllegalStateException("the policy left a task without a resource");
      }
    }
    planningNanos += System.nanoTime() - before;
  }

  @Override
  public ExecutionState state() {
    return state;
  }

  @Override
  public Plan plan() {
    return Objects.requireNonNull(plan, "there is no plan yet");
  }

  @Override
  public void propose(Plan proposed, TimeEstimator estimator) {
    if (plan == null) {
      plan = proposed;
      dispatcher.adopt(proposed);
      return;
    }
    reschedules++;
    double left = estimator.project(plan).makespan() - clock.now();
    if (proposed.makespan() - clock.now() < left * (1 - LEAST_GAIN)) {
      plan = proposed;
      moved += dispatcher.adopt(proposed);
    } else {
      useless++;
    }
  }

  @Override
  public void after(double seconds, Runnable action) {
    clock.after(seconds, () -> invokePolicy(action));
  }
}
