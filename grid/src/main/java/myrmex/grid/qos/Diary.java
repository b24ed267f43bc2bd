package myrmex.grid.qos;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The reservations of one resource. It is withdrawn and offered anew after each lifetime, and no
 * booking spans that.
 */
final class Diary {
  private static final double ROUNDING = 1 + 1e-12;

  private final double capacity;
  private final double lifetime;
  private final double ageAtStart;
  private final List<Grant> past = new ArrayList<>();
  private List<Grant> open = new ArrayList<>();

  Diary(double capacity, double lifetime, double ageAtStart) {
    this.capacity = capacity;
    this.lifetime = lifetime;
    this.ageAtStart = ageAtStart;
  }

  /** Returns whether it could reserve all that the booking asks for. */
  boolean reserve(Booking booking) {
    closeUntil(booking.arrival());
    return add(booking, booking.bandwidth(), open);
  }

  /**
   * Under overload, a booking of high priority lowers as many of low priority to the least share as
   * it must. If that is not enough, or its own priority is low, it takes the least share itself.
   */
  boolean reserveAdjusted(Booking booking, double leastShare) {
    List<Grant> adjusted = new ArrayList<>(open);
    for (int i = open.size() - 1; i >= 0 && booking.highPriority(); i--) {
      Grant grant = open.get(i);
      double least = leastShare * grant.booking().bandwidth();
      if (!grant.booking().highPriority()
          && grant.bandwidth() > least
          && grant.from() < booking.end()
          && booking.start() < grant.to()) {
        double from = Math.max(grant.from(), booking.start());
        adjusted.set(i, new Grant(grant.booking(), from, grant.to(), least));
        if (grant.from() < from) {
          adjusted.add(new Grant(grant.booking(), grant.from(), from, grant.bandwidth()));
        }
        if (add(booking, booking.bandwidth(), adjusted)) {
          return true;
        }
      }
    }
    return add(booking, leastShare * booking.bandwidth(), open)
        || add(booking, leastShare * booking.bandwidth(), adjusted);
  }

  private boolean add(Booking booking, double bandwidth, List<Grant> grants) {
    boolean lives =
        Math.floor((booking.start() + ageAtStart) / lifetime)
            == Math.floor((booking.end() + ageAtStart) / lifetime);
    if (!lives
        || Grant.peak(grants, booking.start(), booking.end()) + bandwidth > capacity * ROUNDING) {
      return false;
    }
    grants.add(new Grant(booking, booking.start(), booking.end(), bandwidth));
    open = grants;
    return true;
  }

  private void closeUntil(double now) {
    open.stream().filter(grant -> grant.to() <= now).forEach(past::add);
    open.removeIf(grant -> grant.to() <= now);
  }

  /** All that it has granted. */
  List<Grant> grants() {
    return Stream.concat(past.stream(), open.stream()).toList();
  }
}
