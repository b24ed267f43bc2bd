package myrmex.grid.economy;

import java.util.List;
import java.util.stream.Stream;

/** A place in a provider's queue, at which a job would meet its deadline. */
record Offer(JobRequest request, Provider provider, int position, double start) {
  /** Those of all providers that the job can pay. */
  static Stream<Offer> within(JobRequest request, List<Provider> providers, double now) {
    return providers.stream()
        .filter(provider -> provider.isCheapEnough(request))
        .flatMap(provider -> provider.offers(request, now).stream());
  }

  double end() {
    return start + provider.seconds(request);
  }

  double cost() {
    return provider.cost(request);
  }

  boolean isLast() {
    return position == provider.queue.size();
  }

  void take() {
    provider.queue.add(position, request);
  }
}
