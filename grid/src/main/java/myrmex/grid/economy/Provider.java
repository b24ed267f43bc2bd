package myrmex.grid.economy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A resource with its price for a second, and the jobs that it has promised to run, in their order.
 */
final class Provider {
  final double speed;
  final double price;
  final List<Order> queue = new ArrayList<>();

  /** When its running job is expected to end. */
  double busyUntil;

  boolean running;

  Provider(double speed, double price) {
    this.speed = speed;
    this.price = price;
  }

  double seconds(Order order) {
    return order.work() / speed;
  }

  double cost(Order order) {
    return price * seconds(order);
  }

  boolean isCheapEnough(Order order) {
    return cost(order) <= order.budget();
  }

  /** If it were idle. */
  boolean isFastEnough(Order order) {
    return order.arrival() + seconds(order) <= order.deadline();
  }

  /**
   * The places in its queue at which the job and all behind it would end in time, the earliest
   * first.
   */
  List<Offer> offers(Order order, double now) {
    double[] start = new double[queue.size() + 1];
    start[0] = running ? Math.max(now, busyUntil) : now;
    for (int place = 0; place < queue.size(); place++) {
      start[place + 1] = start[place] + seconds(queue.get(place));
    }
    List<Offer> offers = new ArrayList<>();
    for (int place = queue.size(); place >= 0; place--) {
      // The margin keeps a promise from being broken by rounding.
      if (place < queue.size()
          && (start[place + 1] + seconds(order)) * (1 + 1e-12) > queue.get(place).deadline()) {
        break;
      }
      if ((start[place] + seconds(order)) * (1 + 1e-12) <= order.deadline()) {
        offers.add(new Offer(order, this, place, start[place]));
      }
    }
    Collections.reverse(offers);
    return offers;
  }
}
