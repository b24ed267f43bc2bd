package myrmex.grid.compete;

import java.util.ArrayDeque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;
import myrmex.grid.sim.Simulation;

/**
 * Does one thing at a time: it reads a message, or else matches its next ready tasks and claims
 * their elements.
 */
final class Scheduler {
  /** All that a scheduler can do to the world. */
  interface Outside {
    /** The answer comes as {@link #refused}, or much later as {@link #finished}. */
    void claim(Scheduler from, SubTask ready, int element, double expectedEnd);

    void answer(Request request);
  }

  private final Simulation clock;
  private final Hardware hardware;
  private final Timing timing;
  private final Matcher matcher;
  private final Outside outside;
  private final StatusView view;
  private final Queue<SubTask> ready;
  private final Queue<Runnable> inbox = new ArrayDeque<>();
  private long turns;
  private boolean busy;
  private double alarm = Double.POSITIVE_INFINITY;

  Scheduler(
      Simulation clock,
      Hardware hardware,
      Timing timing,
      Matcher matcher,
      boolean byBranchWeight,
      Outside outside) {
    this.clock = clock;
    this.hardware = hardware;
    this.timing = timing;
    this.matcher = matcher;
    this.outside = outside;
    view = new StatusView(hardware.elements());
    ready = new PriorityQueue<>(SubTask.order(byBranchWeight));
  }

  void submit(Request request) {
    receive(
        () -> request.firstTasks().forEach(task -> ready.add(new SubTask(request, task, turns++))));
  }

  void refused(SubTask task, int element, double busyUntil) {
    receive(
        () -> {
          view.refused(element, busyUntil);
          ready.add(task);
        });
  }

  void finished(SubTask done) {
    Request request = done.request();
    receive(
        () -> {
          if (request.finish(
              done.task(), child -> ready.add(new SubTask(request, child, turns++)))) {
            outside.answer(request);
          }
        });
  }

  void heardOfClaim(int element, double expectedEnd) {
    receive(() -> view.heardOfClaim(element, expectedEnd, clock.now()));
  }

  private void receive(Runnable message) {
    inbox.add(message);
    goOn();
  }

  private void goOn() {
    if (busy) {
      return;
    }
    if (!inbox.isEmpty()) {
      spend(timing.handling(), inbox.remove());
    } else if (!ready.isEmpty()) {
      double firstFree = view.firstFree();
      if (firstFree <= clock.now()) {
        match(view.freeAt(clock.now()));
      } else if (firstFree < alarm) {
        alarm = firstFree;
        clock.at(
            firstFree,
            () -> {
              alarm = Double.POSITIVE_INFINITY;
              goOn();
            });
      }
    }
  }

  private void match(int[] free) {
    // A refusal costs this task a round trip, and every ready one a match.
    double refusalSeconds =
        2 * timing.message() + ready.size() * (timing.match() + timing.handling());
    List<SubTask> batch =
        Stream.generate(ready::remove)
            .limit(Math.min(matcher.batch(), Math.min(ready.size(), free.length)))
            .toList();
    int[] chosen =
        matcher.match(
            batch.size(),
            free.length,
            (task, element) ->
                batch.get(task).branchWeight()
                    * (hardware.seconds(batch.get(task), free[element])
                        + refusalSeconds * view.refusalsPerSuccess(free[element])));
    spend(
        timing.match() * matcher.effort(batch.size()),
        () -> {
          for (int task = 0; task < chosen.length; task++) {
            claim(batch.get(task), free[chosen[task]]);
          }
        });
  }

  private void claim(SubTask task, int element) {
    double end =
        clock.now()
            + timing.message()
            + hardware.fetchSeconds(task, element)
            + hardware.runSeconds(task, element);
    view.claimed(element, end);
    outside.claim(this, task, element, end);
  }

  private void spend(double seconds, Runnable result) {
    busy = true;
    clock.after(
        seconds,
        () -> {
          result.run();
          busy = false;
          goOn();
        });
  }
}
