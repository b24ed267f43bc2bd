package myrmex.grid.compete;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import myrmex.core.event.Simulation;
import myrmex.grid.check.Attempt;
import myrmex.grid.check.Checker;
import myrmex.grid.resources.Resource;
import myrmex.grid.study.Measurement;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Simulates one policy on one workload. It holds the elements' true state, and delivers the
 * messages.
 */
final class CompeteRun implements Scheduler.Environment {
  private final Simulation clock = new Simulation();
  private final List<Resource> elements;
  private final TaskTimes times;
  private final CompetePolicy policy;
  private final Overheads overheads;
  private final List<Scheduler> schedulers;
  private final double[] busyUntil;
  private final DoubleArrayList responses = new DoubleArrayList();
  private long conflicts;
  private long messages;

  CompeteRun(List<Resource> elements, CompetePolicy policy, Overheads overheads, Matcher matcher) {
    this.elements = elements;
    this.policy = policy;
    this.overheads = overheads;
    times = new TaskTimes(elements);
    busyUntil = new double[elements.size()];
    schedulers = new ArrayList<>();
    while (schedulers.size() < policy.schedulers()) {
      schedulers.add(
          new Scheduler(clock, times, overheads, matcher, policy.byBranchWeight(), this));
    }
  }

  /** Serves every request. What was executed has passed the {@link Checker}. */
  Measurement run(Workload workload, double load) {
    List<Checker.Executed> executed = new ArrayList<>();
    for (Workload.Arrival arrival : workload.arrivals()) {
      Request request = new Request(executed.size(), arrival.dag(), arrival.time() / load);
      executed.add(new Checker.Executed(request.dag, request.arrival, request.attempts));
      clock.at(
          request.arrival,
          () -> schedulers.get((int) (arrival.origin() * schedulers.size())).submit(request));
    }
    clock.runUntil(() -> responses.size() == executed.size());
    Checker.check(elements, executed);
    double tasks = executed.stream().mapToInt(request -> request.dag().size()).sum();
    return Measurement.of(policy.name())
        .with(CompeteMetric.RESPONSE_S, StatUtils.mean(responses.toDoubleArray()))
        .with(CompeteMetric.RESPONSE_P95_S, StatUtils.percentile(responses.toDoubleArray(), 95))
        .with(CompeteMetric.REQUESTS_PER_HOUR, 3600.0 * responses.size() / clock.now())
        .with(CompeteMetric.CONFLICTS_PER_TASK, conflicts / tasks)
        .with(CompeteMetric.MESSAGES_PER_TASK, messages / tasks);
  }

  @Override
  public void claim(Scheduler from, ReadyTask ready, int element, double expectedEnd) {
    send(() -> acceptOrRefuse(from, ready, element));
    if (policy.announces()) {
      schedulers.stream()
          .filter(other -> !other.equals(from))
          .forEach(other -> send(() -> other.onAnnouncedClaim(element, expectedEnd)));
    }
  }

  /**
   * An element has no queue. It is busy from the claim on, including the time to fetch the inputs.
   */
  private void acceptOrRefuse(Scheduler from, ReadyTask ready, int element) {
    double held = busyUntil[element];
    if (held > clock.now()) {
      conflicts++;
      send(() -> from.refused(ready, element, held));
      return;
    }
    double start = clock.now() + times.fetchSeconds(ready, element);
    double end = start + times.runSeconds(ready, element);
    busyUntil[element] = end;
    ready.request().elementOf[ready.task()] = element;
    ready.request().attempts.add(new Attempt(ready.task(), element, clock.now(), start, end, true));
    clock.at(end, () -> send(() -> from.finished(ready)));
  }

  @Override
  public void answer(Request request) {
    responses.add(clock.now() - request.arrival);
  }

  private void send(Runnable onArrival) {
    messages++;
    clock.after(overheads.message(), onArrival);
  }
}
