package myrmex.grid.qos;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The reservations of one resource. It is withdrawn and offered again at the end of each lifetime,
 * and no reservation may span that moment.
 */
final class ReservationTable {
  private static final double ROUNDING = 1 + 1e-12;

  private final double capacity;
  private final double lifetime;
  private final double ageAtStart;
  private final List<Allocation> past = new ArrayList<>();
  private List<Allocation> open = new ArrayList<>();

  ReservationTable(double capacity, double lifetime, double ageAtStart) {
    this.capacity = capacity;
    this.lifetime = lifetime;
    this.ageAtStart = ageAtStart;
  }

  /** Returns whether it could reserve the full bandwidth. */
  boolean reserve(Reservation reservation) {
    closeUntil(reservation.arrival());
    return add(reservation, reservation.bandwidth(), open);
  }

  /**
   * For overload. A reservation of high priority cuts as many of low priority to the least share as
   * it needs to. If that is not enough, or its own priority is low, it takes the least share
   * itself.
   */
  boolean reserveAdjusted(Reservation reservation, double leastShare) {
    List<Allocation> adjusted = new ArrayList<>(open);
    for (int i = open.size() - 1; i >= 0 && reservation.highPriority(); i--) {
      Allocation allocation = open.get(i);
      double least = leastShare * allocation.reservation().bandwidth();
      if (!allocation.reservation().highPriority()
          && allocation.bandwidth() > least
          && allocation.from() < reservation.end()
          && reservation.start() < allocation.to()) {
        double from = Math.max(allocation.from(), reservation.start());
        adjusted.set(i, new Allocation(allocation.reservation(), from, allocation.to(), least));
        if (allocation.from() < from) {
          adjusted.add(
              new Allocation(
                  allocation.reservation(), allocation.from(), from, allocation.bandwidth()));
        }
        if (add(reservation, reservation.bandwidth(), adjusted)) {
          return true;
        }
      }
    }
    return add(reservation, leastShare * reservation.bandwidth(), open)
        || add(reservation, leastShare * reservation.bandwidth(), adjusted);
  }

  private boolean add(Reservation reservation, double bandwidth, List<Allocation> allocations) {
    boolean withinLifetime =
        Math.floor((reservation.start() + ageAtStart) / lifetime)
            == Math.floor((reservation.end() + ageAtStart) / lifetime);
    if (!withinLifetime
        || Allocation.peak(allocations, reservation.start(), reservation.end()) + bandwidth
            > capacity * ROUNDING) {
      return false;
    }
    allocations.add(new Allocation(reservation, reservation.start(), reservation.end(), bandwidth));
    open = allocations;
    return true;
  }

  private void closeUntil(double now) {
    open.stream().filter(allocation -> allocation.to() <= now).forEach(past::add);
    open.removeIf(allocation -> allocation.to() <= now);
  }

  /** All that it has granted. */
  List<Allocation> allocations() {
    return Stream.concat(past.stream(), open.stream()).toList();
  }
}
