package myrmex.grid.execution;

import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import myrmex.core.BadInputException;
import myrmex.grid.check.Attempt;
import myrmex.grid.check.Checker;
import myrmex.grid.dag.Dag;
import myrmex.grid.resources.Resource;
import myrmex.grid.resources.Step;
import myrmex.grid.sim.Simulation;
import org.jspecify.annotations.Nullable;

/** One workflow under one policy. It alone holds the resources' future. */
public final class Execution implements Control {
  /** A plan must gain this share of the time that is left, so that rounding is no gain. */
  private static final double LEAST_GAIN = 1e-6;

  private final Simulation clock = new Simulation();
  private final Situation state;
  private final Machines machines;
  private final Policy policy;
  private @Nullable Plan plan;
  private int reschedules;
  private int useless;
  private long moved;
  private long planningNanos;

  private Execution(Dag dag, List<Resource> resources, Policy policy) {
    this.policy = policy;
    state = new Situation(dag, resources, clock);
    machines = new Machines(state, clock);
  }

  /** Runs the workflow to its end. The result has passed the {@link Checker}. */
  public static Run of(Dag dag, List<Resource> resources, Policy policy) {
    Execution execution = new Execution(dag, resources, policy);
    for (int resource = 0; resource < resources.size(); resource++) {
      execution.follow(resource, resources.get(resource).steps().iterator());
    }
    execution.consult(() -> {});
    execution.clock.runUntil(execution.machines::allFinished);
    if (!execution.machines.allFinished()) {
      throw new BadInputException(
          "every resource has left for good before the workflow's end; give the scenario more resources.");
    }
    List<Attempt> attempts = execution.machines.attempts();
    Checker.check(resources, List.of(new Checker.Executed(dag, 0, attempts)));
    return new Run(
        attempts,
        execution.clock.now(),
        execution.reschedules,
        execution.useless,
        execution.moved,
        execution.planningNanos / 1e9);
  }

  /** Takes the steps that are due, and waits for the next. */
  private void follow(int resource, Iterator<Step> steps) {
    while (steps.hasNext()) {
      Step step = steps.next();
      if (step.time() > clock.now()) {
        clock.at(
            step.time(),
            () -> {
              take(resource, step);
              follow(resource, steps);
              consult(() -> policy.react(resource, this));
            });
        return;
      }
      take(resource, step);
    }
  }

  private void take(int resource, Step step) {
    machines.setSpeed(resource, step.speed());
    policy.observe(resource, step);
  }

  private void consult(Runnable unlessStranded) {
    if (!machines.anyWaits() || state.present().length == 0) {
      return;
    }
    long before = System.nanoTime();
    if (state.stranded().isEmpty()) {
      unlessStranded.run();
    } else {
      policy.rescue(this);
      if (!state.stranded().isEmpty()) {
        throw new IllegalStateException("the policy left a task without a resource");
      }
    }
    planningNanos += System.nanoTime() - before;
  }

  @Override
  public Situation situation() {
    return state;
  }

  @Override
  public Plan plan() {
    return Objects.requireNonNull(plan, "there is no plan yet");
  }

  @Override
  public void propose(Plan proposed, Outlook outlook) {
    if (plan == null) {
      plan = proposed;
      machines.follow(proposed);
      return;
    }
    reschedules++;
    double left = outlook.project(plan).makespan() - clock.now();
    if (proposed.makespan() - clock.now() < left * (1 - LEAST_GAIN)) {
      plan = proposed;
      moved += machines.follow(proposed);
    } else {
      useless++;
    }
  }

  @Override
  public void after(double seconds, Runnable action) {
    clock.after(seconds, () -> consult(action));
  }
}
