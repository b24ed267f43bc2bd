package myrmex.grid.economy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import myrmex.grid.sim.Simulation;

/** One broker on one stream of jobs. It alone knows which jobs will overrun. */
final class Trading {
  private final Simulation clock = new Simulation();
  private final List<Provider> providers;
  private final double[] overruns;
  private final List<JobOutcome> outcomes = new ArrayList<>();

  private Trading(List<Provider> providers, double[] overruns) {
    this.providers = providers;
    this.overruns = overruns;
  }

  /** In order of arrival. Each job takes its {@code overruns} times as long as expected. */
  static List<JobOutcome> of(
      List<Order> orders, double[] overruns, List<Provider> providers, Broker broker) {
    Trading trading = new Trading(providers, overruns);
    orders.forEach(order -> trading.clock.at(order.arrival(), () -> trading.admit(order, broker)));
    trading.clock.runUntil(() -> false);
    return trading.outcomes.stream().sorted(Comparator.comparingInt(JobOutcome::job)).toList();
  }

  private void admit(Order order, Broker broker) {
    if (broker.place(order, providers, clock.now())) {
      providers.forEach(this::startNext);
    } else {
      note(order, reasonToRefuse(order), Double.NaN, Double.NaN);
    }
  }

  private JobOutcome.Fate reasonToRefuse(Order order) {
    Predicate<Provider> cheap = provider -> provider.isCheapEnough(order);
    Predicate<Provider> fast = provider -> provider.isFastEnough(order);
    if (providers.stream().noneMatch(cheap)) {
      return JobOutcome.Fate.REFUSED_BUDGET;
    }
    if (providers.stream().noneMatch(fast)) {
      return JobOutcome.Fate.REFUSED_DEADLINE;
    }
    return providers.stream().noneMatch(cheap.and(fast))
        ? JobOutcome.Fate.REFUSED_BOTH
        : JobOutcome.Fate.REFUSED_BUSY;
  }

  private void startNext(Provider provider) {
    if (provider.running || provider.queue.isEmpty()) {
      return;
    }
    Order order = provider.queue.remove(0);
    provider.running = true;
    provider.busyUntil = clock.now() + provider.seconds(order);
    double seconds = provider.seconds(order) * overruns[order.number()];
    clock.after(
        seconds,
        () -> {
          double cost = provider.price * seconds;
          note(
              order,
              clock.now() <= order.deadline() && cost <= order.budget()
                  ? JobOutcome.Fate.SUCCEEDED
                  : JobOutcome.Fate.BROKEN,
              clock.now(),
              cost);
          provider.running = false;
          startNext(provider);
        });
  }

  private void note(Order order, JobOutcome.Fate fate, double end, double cost) {
    outcomes.add(
        new JobOutcome(
            order.number(), order.arrival(), order.deadline(), order.budget(), fate, end, cost));
  }
}
