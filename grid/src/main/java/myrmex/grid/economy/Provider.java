package myrmex.grid.economy;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A resource with its price per second, and its queue of accepted jobs. */
final class Provider {
  final double speed;
  final double price;
  final List<JobRequest> queue = new ArrayList<>();

  /** When its running job is expected to end. */
  double busyUntil;

  boolean running;

  Provider(double speed, double price) {
    this.speed = speed;
    this.price = price;
  }

  double seconds(JobRequest request) {
    return request.work() / speed;
  }

  double cost(JobRequest request) {
    return price * seconds(request);
  }

  boolean isCheapEnough(JobRequest request) {
    return cost(request) <= request.budget();
  }

  /** If it were idle. */
  boolean isFastEnough(JobRequest request) {
    return request.arrival() + seconds(request) <= request.deadline();
  }

  /**
   * The places in its queue at which the job and all behind it would end in time, the earliest
   * first.
   */
  List<Offer> offers(JobRequest request, double now) {
    double[] start = new double[queue.size() + 1];
    start[0] = running ? Math.max(now, busyUntil) : now;
    for (int position = 0; position < queue.size(); position++) {
      start[position + 1] = start[position] + seconds(queue.get(position));
    }
    List<Offer> offers = new ArrayList<>();
    for (int position = queue.size(); position >= 0; position--) {
      // The margin keeps rounding errors from breaking a deadline.
      if (position < queue.size()
          && (start[position + 1] + seconds(request)) * (1 + 1e-12)
              > queue.get(position).deadline()) {
        break;
      }
      if ((start[position] + seconds(request)) * (1 + 1e-12) <= request.deadline()) {
        offers.add(new Offer(request, this, position, start[position]));
      }
    }
    Collections.reverse(offers);
    return offers;
  }
}
