package myrmex.grid.economy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import myrmex.core.event.Simulation;

/** Simulates one broker on one stream of jobs. The broker does not know which will overrun. */
final class EconomyRun {
  private final Simulation clock = new Simulation();
  private final List<Provider> providers;
  private final double[] overruns;
  private final List<JobOutcome> outcomes = new ArrayList<>();

  private EconomyRun(List<Provider> providers, double[] overruns) {
    this.providers = providers;
    this.overruns = overruns;
  }

  /** In order of arrival. Each job takes its {@code overruns} times as long as expected. */
  static List<JobOutcome> of(
      List<JobRequest> requests, double[] overruns, List<Provider> providers, Broker broker) {
    EconomyRun run = new EconomyRun(providers, overruns);
    requests.forEach(request -> run.clock.at(request.arrival(), () -> run.admit(request, broker)));
    run.clock.runUntil(() -> false);
    return run.outcomes.stream()
        .sorted(Comparator.comparingInt(job -> job.request().number()))
        .toList();
  }

  private void admit(JobRequest request, Broker broker) {
    if (broker.place(request, providers, clock.now())) {
      providers.forEach(this::startNext);
    } else {
      outcomes.add(new JobOutcome(request, reasonToRefuse(request), Double.NaN, Double.NaN));
    }
  }

  private JobOutcome.Status reasonToRefuse(JobRequest request) {
    Predicate<Provider> cheap = provider -> provider.isCheapEnough(request);
    Predicate<Provider> fast = provider -> provider.isFastEnough(request);
    if (providers.stream().noneMatch(cheap)) {
      return JobOutcome.Status.REFUSED_BUDGET;
    }
    if (providers.stream().noneMatch(fast)) {
      return JobOutcome.Status.REFUSED_DEADLINE;
    }
    return providers.stream().noneMatch(cheap.and(fast))
        ? JobOutcome.Status.REFUSED_BOTH
        : JobOutcome.Status.REFUSED_BUSY;
  }

  private void startNext(Provider provider) {
    if (provider.running || provider.queue.isEmpty()) {
      return;
    }
    JobRequest request = provider.queue.remove(0);
    provider.running = true;
    provider.busyUntil = clock.now() + provider.seconds(request);
    double seconds = provider.seconds(request) * overruns[request.number()];
    clock.after(
        seconds,
        () -> {
          double cost = provider.price * seconds;
          boolean kept = clock.now() <= request.deadline() && cost <= request.budget();
          JobOutcome.Status status = kept ? JobOutcome.Status.SUCCEEDED : JobOutcome.Status.BROKEN;
          outcomes.add(new JobOutcome(request, status, clock.now(), cost));
          provider.running = false;
          startNext(provider);
        });
  }
}
