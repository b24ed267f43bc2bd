package myrmex.grid.economy;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Puts a job into a queue, if that breaks no deadline and no budget. */
@FunctionalInterface
interface Broker {
  /** Returns whether it accepted the job. If not, every queue is as it was. */
  boolean place(JobRequest request, List<Provider> providers, double now);

  /** The cheapest resource that is in time. */
  Broker COST_FIRST =
      taking(Comparator.comparingDouble(Offer::cost).thenComparingDouble(Offer::end), true);

  /** The earliest end that the budget pays for. */
  Broker TIME_FIRST =
      taking(Comparator.comparingDouble(Offer::end).thenComparingDouble(Offer::cost), true);

  /** The resource that is free first, and no job passes another. */
  Broker FCFS =
      taking(Comparator.comparingDouble(Offer::start).thenComparingDouble(Offer::end), false);

  /**
   * Takes the preferred offer. With {@code mayPass}, a job may go ahead of waiting jobs that still
   * keep their deadlines.
   */
  static Broker taking(Comparator<Offer> preference, boolean mayPass) {
    return (request, providers, now) -> {
      Optional<Offer> best =
          Offer.within(request, providers, now)
              .filter(offer -> mayPass || offer.isLast())
              .min(preference);
      best.ifPresent(Offer::take);
      return best.isPresent();
    };
  }
}
