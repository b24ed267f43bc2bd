package myrmex.grid.economy;

import java.util.Comparator;
import java.util.List;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Takes the offer with the least weighted sum of response time and wait (as shares of the time to
 * the deadline), cost (as a share of the budget), and the provider's {@link Scarcity}. If there is
 * no offer, it tries an ejection chain: a waiting job gives up its place and looks for another,
 * which it may take from a third.
 */
final class WeightedSearch implements Broker {
  static final Setting TIME_WEIGHT = Setting.number("time_weight", 0, 100);
  static final Setting COST_WEIGHT = Setting.number("cost_weight", 0, 100);
  static final Setting START_WEIGHT = Setting.number("start_weight", 0, 100);
  static final Setting SCARCITY_WEIGHT = Setting.number("scarcity_weight", 0, 100);
  static final Setting MOVES = Setting.count("search_moves", 0, 4);

  /** So many waiting jobs are tried for one new one, at each depth. */
  private static final int MOST_TRIES = 200;

  private final Broker direct;
  private final int moves;
  private final Scarcity scarcity = new Scarcity();
  private int tries;

  WeightedSearch(Scenario scenario) {
    double time = scenario.number(TIME_WEIGHT);
    double cost = scenario.number(COST_WEIGHT);
    double start = scenario.number(START_WEIGHT);
    moves = scenario.count(MOVES);
    double scarcityWeight = scenario.number(SCARCITY_WEIGHT);
    direct =
        Broker.taking(
            Comparator.comparingDouble(
                offer -> {
                  JobRequest request = offer.request();
                  return (time * (offer.end() - request.arrival())
                              + start * (offer.start() - request.arrival()))
                          / (request.deadline() - request.arrival())
                      + cost * offer.cost() / request.budget()
                      + scarcityWeight * scarcity.of(offer.provider());
                }),
            true);
  }

  /** The fewest moves first. */
  @Override
  public boolean place(JobRequest request, List<Provider> providers, double now) {
    boolean placed = false;
    for (int depth = 0; depth <= moves && !placed; depth++) {
      tries = 0;
      placed = place(request, providers, now, depth);
    }
    scarcity.observe(request, providers);
    return placed;
  }

  private boolean place(JobRequest request, List<Provider> providers, double now, int depth) {
    if (direct.place(request, providers, now)) {
      return true;
    }
    for (Provider provider : depth == 0 ? List.<Provider>of() : providers) {
      for (int position = 0;
          position < provider.queue.size() && provider.isCheapEnough(request) && tries < MOST_TRIES;
          position++) {
        tries++;
        JobRequest moved = provider.queue.remove(position);
        if (direct.place(request, List.of(provider), now)) {
          if (place(moved, providers, now, depth - 1)) {
            return true;
          }
          provider.queue.remove(request);
        }
        provider.queue.add(position, moved);
      }
    }
    return false;
  }
}
