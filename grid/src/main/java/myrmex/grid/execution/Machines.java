package myrmex.grid.execution;

import it.unimi.dsi.fastutil.ints.IntArrayFIFOQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.grid.check.Attempt;
import myrmex.grid.sim.Simulation;

/** Carries out the plan in force: each resource starts its next task once the inputs are there. */
final class Machines {
  private static final int MOST_LOSSES = 1000;

  private final Situation state;
  private final Simulation clock;
  private final List<Attempt> attempts = new ArrayList<>();
  private final IntArrayFIFOQueue[] queues;
  private final int[] unfinishedParents;
  private final int[] losses;

  /** An event that was set for a resource is void once its number has moved on. */
  private final long[] alarm;

  private int waiting;
  private int unfinished;

  Machines(Situation state, Simulation clock) {
    this.state = state;
    this.clock = clock;
    queues = new IntArrayFIFOQueue[state.resources()];
    Arrays.setAll(queues, resource -> new IntArrayFIFOQueue());
    alarm = new long[state.resources()];
    waiting = unfinished = state.dag().size();
    losses = new int[waiting];
    unfinishedParents =
        IntStream.range(0, waiting).map(task -> state.dag().parents(task).length).toArray();
  }

  boolean anyWaits() {
    return waiting > 0;
  }

  boolean allFinished() {
    return unfinished == 0;
  }

  List<Attempt> attempts() {
    return List.copyOf(attempts);
  }

  /** Returns how many tasks it gives another resource, or their first. */
  int follow(Plan plan) {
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
      strand(resource);
    } else if (state.running[resource] != Situation.NONE) {
      work(resource, Math.max(0, state.workLeft[resource] - done));
    }
  }

  private void strand(int resource) {
    alarm[resource]++;
    if (state.running[resource] != Situation.NONE) {
      int task = stop(resource, false);
      if (++losses[task] == MOST_LOSSES) {
        throw new BadInputException(
            "task %s lost its resource %d times, and may never finish; lower leave_share or changes_per_run."
                .formatted(BadInputException.quote(state.dag().name(task)), MOST_LOSSES));
      }
      state.start[task] = Double.NaN;
      state.resourceOf[task] = Situation.NONE;
      waiting++;
    }
    while (!queues[resource].isEmpty()) {
      state.resourceOf[queues[resource].dequeueInt()] = Situation.NONE;
    }
  }

  private void startNext(int resource) {
    if (state.running[resource] != Situation.NONE
        || queues[resource].isEmpty()
        || unfinishedParents[queues[resource].firstInt()] > 0) {
      return;
    }
    int task = queues[resource].firstInt();
    double arrival = state.inputsArrive(task, resource, state.resourceOf, state.end);
    if (arrival > clock.now()) {
      wake(resource, arrival, () -> startNext(resource));
      return;
    }
    state.running[resource] = queues[resource].dequeueInt();
    state.start[task] = clock.now();
    waiting--;
    work(resource, state.dag().work(task, resource));
  }

  private void work(int resource, double left) {
    state.workLeft[resource] = left;
    state.workLeftAt[resource] = clock.now();
    wake(resource, clock.now() + left / state.speed[resource], () -> finish(resource));
  }

  private void finish(int resource) {
    int task = stop(resource, true);
    state.end[task] = clock.now();
    unfinished--;
    for (int child : state.dag().children(task)) {
      if (--unfinishedParents[child] == 0 && state.resourceOf[child] != Situation.NONE) {
        startNext(state.resourceOf[child]);
      }
    }
    startNext(resource);
  }

  private int stop(int resource, boolean finished) {
    int task = state.running[resource];
    state.running[resource] = Situation.NONE;
    attempts.add(
        new Attempt(
            task, resource, state.assigned[task], state.start[task], clock.now(), finished));
    return task;
  }

  private void wake(int resource, double time, Runnable action) {
    long number = ++alarm[resource];
    clock.at(
        time,
        () -> {
          if (alarm[resource] == number) {
            action.run();
          }
        });
  }
}
