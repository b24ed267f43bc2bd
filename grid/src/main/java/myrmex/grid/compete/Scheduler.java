package myrmex.grid.compete;

import java.util.ArrayDeque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.Stream;
import myrmex.core.event.Simulation;

/**
 * A single-threaded scheduler: it reads a message if one is waiting, and otherwise matches its next
 * ready tasks and claims their elements.
 */
final class Scheduler {
  /** The actions of a scheduler. */
  interface Environment {
    /** The answer comes as {@link #refused}, or much later as {@link #finished}. */
    void claim(Scheduler from, ReadyTask ready, int element, double expectedEnd);

    void answer(Request request);
  }

  private final Simulation clock;
  private final TaskTimes times;
  private final Overheads overheads;
  private final Matcher matcher;
  private final Environment environment;
  private final StatusView view;
  private final Queue<ReadyTask> ready;
  private final Queue<Runnable> inbox = new ArrayDeque<>();
  private long sequence;
  private boolean busy;
  private double wakeUpAt = Double.POSITIVE_INFINITY;

  Scheduler(
      Simulation clock,
      TaskTimes times,
      Overheads overheads,
      Matcher matcher,
      boolean byBranchWeight,
      Environment environment) {
    this.clock = clock;
    this.times = times;
    this.overheads = overheads;
    this.matcher = matcher;
    this.environment = environment;
    view = new StatusView(times.elements());
    ready = new PriorityQueue<>(ReadyTask.order(byBranchWeight));
  }

  void submit(Request request) {
    receive(
        () ->
            request
                .firstTasks()
                .forEach(task -> ready.add(new ReadyTask(request, task, sequence++))));
  }

  void refused(ReadyTask task, int element, double busyUntil) {
    receive(
        () -> {
          view.refused(element, busyUntil);
          ready.add(task);
        });
  }

  void finished(ReadyTask done) {
    Request request = done.request();
    receive(
        () -> {
          if (request.finish(
              done.task(), child -> ready.add(new ReadyTask(request, child, sequence++)))) {
            environment.answer(request);
          }
        });
  }

  void onAnnouncedClaim(int element, double expectedEnd) {
    receive(() -> view.onAnnouncedClaim(element, expectedEnd, clock.now()));
  }

  private void receive(Runnable message) {
    inbox.add(message);
    proceed();
  }

  private void proceed() {
    if (busy) {
      return;
    }
    if (!inbox.isEmpty()) {
      spend(overheads.handling(), inbox.remove());
    } else if (!ready.isEmpty()) {
      double firstFree = view.firstFree();
      if (firstFree <= clock.now()) {
        match(view.freeAt(clock.now()));
      } else if (firstFree < wakeUpAt) {
        wakeUpAt = firstFree;
        clock.at(
            firstFree,
            () -> {
              wakeUpAt = Double.POSITIVE_INFINITY;
              proceed();
            });
      }
    }
  }

  private void match(int[] free) {
    // A refusal delays this task by a round trip, and every ready task by one more match.
    double refusalSeconds =
        2 * overheads.message() + ready.size() * (overheads.match() + overheads.handling());
    List<ReadyTask> batch =
        Stream.generate(ready::remove)
            .limit(Math.min(matcher.batch(), Math.min(ready.size(), free.length)))
            .toList();
    int[] chosen =
        matcher.match(
            batch.size(),
            free.length,
            (task, element) ->
                batch.get(task).branchWeight()
                    * (times.seconds(batch.get(task), free[element])
                        + refusalSeconds * view.refusalsPerSuccess(free[element])));
    spend(
        overheads.match() * matcher.effort(batch.size()),
        () -> {
          for (int task = 0; task < chosen.length; task++) {
            claim(batch.get(task), free[chosen[task]]);
          }
        });
  }

  private void claim(ReadyTask task, int element) {
    double end =
        clock.now()
            + overheads.message()
            + times.fetchSeconds(task, element)
            + times.runSeconds(task, element);
    view.claimed(element, end);
    environment.claim(this, task, element, end);
  }

  private void spend(double seconds, Runnable result) {
    busy = true;
    clock.after(
        seconds,
        () -> {
          result.run();
          busy = false;
          proceed();
        });
  }
}
