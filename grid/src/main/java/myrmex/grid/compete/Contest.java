package myrmex.grid.compete;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import myrmex.grid.check.Attempt;
import myrmex.grid.check.Checker;
import myrmex.grid.resources.Resource;
import myrmex.grid.sim.Simulation;
import myrmex.grid.study.Measurement;
import org.apache.commons.math3.stat.StatUtils;

/** One team on one workload. It holds the elements' true state, and carries the messages. */
final class Contest implements Scheduler.Outside {
  private final Simulation clock = new Simulation();
  private final List<Resource> elements;
  private final Hardware hardware;
  private final Team team;
  private final Timing timing;
  private final List<Scheduler> schedulers;
  private final double[] busyUntil;
  private final DoubleArrayList responses = new DoubleArrayList();
  private long conflicts;
  private long messages;

  Contest(List<Resource> elements, Team team, Timing timing, Matcher matcher) {
    this.elements = elements;
    this.team = team;
    this.timing = timing;
    hardware = new Hardware(elements);
    busyUntil = new double[elements.size()];
    schedulers = new ArrayList<>();
    while (schedulers.size() < team.schedulers()) {
      schedulers.add(new Scheduler(clock, hardware, timing, matcher, team.byBranchWeight(), this));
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
    return Measurement.of(team.name())
        .with("response_s", StatUtils.mean(responses.toDoubleArray()))
        .with("response_p95_s", StatUtils.percentile(responses.toDoubleArray(), 95))
        .with("requests_per_hour", 3600.0 * responses.size() / clock.now())
        .with("conflicts_per_task", conflicts / tasks)
        .with("messages_per_task", messages / tasks);
  }

  @Override
  public void claim(Scheduler from, SubTask ready, int element, double expectedEnd) {
    send(() -> takeOrRefuse(from, ready, element));
    if (team.announces()) {
      schedulers.stream()
          .filter(other -> !other.equals(from))
          .forEach(other -> send(() -> other.heardOfClaim(element, expectedEnd)));
    }
  }

  /** An element has no queue. It is held from the claim on, while it fetches the inputs too. */
  private void takeOrRefuse(Scheduler from, SubTask ready, int element) {
    double held = busyUntil[element];
    if (held > clock.now()) {
      conflicts++;
      send(() -> from.refused(ready, element, held));
      return;
    }
    double start = clock.now() + hardware.fetchSeconds(ready, element);
    double end = start + hardware.runSeconds(ready, element);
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
    clock.after(timing.message(), onArrival);
  }
}
