package myrmex.grid.economy;

import java.util.Comparator;
import java.util.List;
import myrmex.grid.study.Scenario;
import myrmex.grid.study.Setting;

/**
 * Takes the offer that uses the least of the job's time and money, starts early, and spares the
 * providers that others depend on. If there is none, it makes room: a waiting job gives up its
 * place and looks for another, which it may take from a third.
 */
final class WeighingSearch implements Broker {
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

  WeighingSearch(Scenario scenario) {
    double time = scenario.number(TIME_WEIGHT);
    double cost = scenario.number(COST_WEIGHT);
    double start = scenario.number(START_WEIGHT);
    moves = scenario.count(MOVES);
    double sparing = scenario.number(SCARCITY_WEIGHT);
    direct =
        Broker.taking(
            Comparator.comparingDouble(
                offer -> {
                  Order order = offer.order();
                  return (time * (offer.end() - order.arrival())
                              + start * (offer.start() - order.arrival()))
                          / (order.deadline() - order.arrival())
                      + cost * offer.cost() / order.budget()
                      + sparing * scarcity.of(offer.provider());
                }),
            true);
  }

  /** The fewest moves first. */
  @Override
  public boolean place(Order order, List<Provider> providers, double now) {
    boolean placed = false;
    for (int depth = 0; depth <= moves && !placed; depth++) {
      tries = 0;
      placed = place(order, providers, now, depth);
    }
    scarcity.observe(order, providers);
    return placed;
  }

  private boolean place(Order order, List<Provider> providers, double now, int depth) {
    if (direct.place(order, providers, now)) {
      return true;
    }
    for (Provider provider : depth == 0 ? List.<Provider>of() : providers) {
      for (int place = 0;
          place < provider.queue.size() && provider.isCheapEnough(order) && tries < MOST_TRIES;
          place++) {
        tries++;
        Order moved = provider.queue.remove(place);
        if (direct.place(order, List.of(provider), now)) {
          if (place(moved, providers, now, depth - 1)) {
            return true;
          }
          provider.queue.remove(order);
        }
        provider.queue.add(place, moved);
      }
    }
    return false;
  }
}
