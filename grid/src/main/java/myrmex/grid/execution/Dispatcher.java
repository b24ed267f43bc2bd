package myrmex.grid.execution;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.core.event.Simulation;
import myrmex.grid.check.Attempt;

/** Executes the current plan: each resource starts its next task once the inputs have arrived. */
final class Dispatcher {
  private static final int MOST_LOSSES = 1000;

  private final ExecutionState state;
  private final Simulation clock;
  private final List<Attempt> attempts = new ArrayList<>();
  private final IntArrayFIFOQueue[] queues;
  private final int[] unfinishedParents;
  private final int[] losses;

  /** For each resource; an event with an older version has been cancelled. */
  private final long[] eventVersion;

  private int waiting;
  private int unfinished;

  Dispatcher(ExecutionState state, Simulation clock) {
    this.state = state;
    this.clock = clock;
    queues = new IntArrayFIFOQueue[state.resources()];
    Arrays.setAll(queues, resource -> new IntArrayFIFOQueue());
    eventVersion = new long[state.resources()];
    waiting = unfinished = state.dag().size();
    losses = new int[waiting];
    unfinishedParents =
        IntStream.range(0, waiting).map(task -> state.dag().parents(task).length).toArray();
  }

  boolean anyWaiting() {
    return waiting > 0;
  }

  boolean allFinished() {
    return unfinished == 0;
  }

  List<Attempt> attempts() {
    return List.copyOf(attempts);
  }

  /** Returns how many tasks get a new resource, including those that had none. */
  int adopt(Plan plan) {
    Arrays.stream(queues).forEach(IntArrayFIFOQueue::clear);
    int moved = 0;
    for (int task : plan.order()) {
      int resource = plan.resource()[task];
      if (state.resourceOf[task] != resource) {
        state.resourceOf[task] = resource;
        state.assigned[task] = clock.now();
        moved++;
      }
      queues[resource].enqueue(task);
    }
    IntStream.range(0, queues.length).forEach(this::startNext);
    return moved;
  }

  void setSpeed(int resource, double speed) {
    double done = (clock.now() - state.workLeftAt[resource]) * state.speed[resource];
    state.speed[resource] = speed;
    if (speed == 0) {
      unassignAll(resource);
    } else if (state.running[resource] != ExecutionState.NONE) {
      runWork(resource, Math.max(0, state.workLeft[resource] - done));
    }
  }

  private void unassignAll(int resource) {
    eventVersion[resource]++;
    if (state.running[resource] != ExecutionState.NONE) {
      int task = stop(resource, false);
      if (++losses[task] == MOST_LOSSES) {
        throw new BadInputException(
            "task %s lost its resource %d times, and may never finish; lower leave_share or changes_per_run."
                .formatted(BadInputException.quote(state.dag().name(task)), MOST_LOSSES));
      }
      state.start[task] = Double.NaN;
      state.resourceOf[task] = ExecutionState.NONE;
      waiting++;
    }
    while (!queues[resource].isEmpty()) {
      state.resourceOf[queues[resource].dequeueInt()] = ExecutionState.NONE;
    }
  }

  private void startNext(int resource) {
    if (state.running[resource] != ExecutionState.NONE
        || queues[resource].isEmpty()
        || unfinishedParents[queues[resource].firstInt()] > 0) {
      return;
    }
    int task = queues[resource].firstInt();
    double arrival = state.inputsArrival(task, resource, state.resourceOf, state.end);
    if (arrival > clock.now()) {
      schedule(resource, arrival, () -> startNext(resource));
      return;
    }
    state.running[resource] = queues[resource].dequeueInt();
    state.start[task] = clock.now();
    waiting--;
    runWork(resource, state.dag().work(task, resource));
  }

  private void runWork(int resource, double left) {
    state.workLeft[resource] = left;
    state.workLeftAt[resource] = clock.now();
    schedule(resource, clock.now() + left / state.speed[resource], () -> finish(resource));
  }

  private void finish(int resource) {
    int task = stop(resource, true);
    state.end[task] = clock.now();
    unfinished--;
    for (int child : state.dag().children(task)) {
      if (--unfinishedParents[child] == 0 && state.resourceOf[child] != ExecutionState.NONE) {
        startNext(state.resourceOf[child]);
      }
    }
    startNext(resource);
  }

  private int stop(int resource, boolean finished) {
    int task = state.running[resource];
    state.running[resource] = ExecutionState.NONE;
    attempts.add(
        new Attempt(
            task, resource, state.assigned[task], state.start[task], clock.now(), finished));
    return task;
  }

  private void schedule(int resource, double time, Runnable action) {
    long number = ++eventVersion[resource];
    clock.at(
        time,
        () -> {
          if (eventVersion[resource] == number) {
            action.run();
          }
        });
  }
}
