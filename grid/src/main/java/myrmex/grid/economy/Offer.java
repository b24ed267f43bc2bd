package myrmex.grid.economy;

import java.util.List;
import java.util.stream.Stream;

/** A place in a provider's queue, at which a job would meet its deadline. */
record Offer(Order order, Provider provider, int place, double start) {
  /** Those of all providers that the job can pay. */
  static Stream<Offer> within(Order order, List<Provider> providers, double now) {
    return providers.stream()
        .filter(provider -> provider.isCheapEnough(order))
        .flatMap(provider -> provider.offers(order, now).stream());
  }

  double end() {
    return start + provider.seconds(order);
  }

  double cost() {
    return provider.cost(order);
  }

  boolean isLast() {
    return place == provider.queue.size();
  }

  void take() {
    provider.queue.add(place, order);
  }
}
