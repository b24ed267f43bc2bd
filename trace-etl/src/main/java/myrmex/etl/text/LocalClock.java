package myrmex.etl.text;

import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.util.HashMap;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.etl.schema.SeriesGrid;

/**
 * Turns the local times of one file into instants, both in microseconds. In the hour that comes
 * twice when the clocks go back, the order of a series' rows tells which pass is meant, whether the
 * file runs forwards or backwards.
 */
public final class LocalClock {
  private static final long NONE = Long.MIN_VALUE;

  private static final class Order {
    long last = NONE;
    boolean rose;
    boolean fell;
    boolean reliedOn;
  }

  private final ZoneId zone;
  private final Map<String, Order> orders = new HashMap<>();

  /** The order of the series in the row before. */
  private Order neighbour = new Order();

  public LocalClock(ZoneId zone) {
    this.zone = zone;
  }

  /** Whether the clocks of any zone show this local time twice. */
  public static boolean repeatsSomewhere(long local) {
    LocalDateTime time = dateTimeOf(local);
    return ZoneId.getAvailableZoneIds().stream()
        .anyMatch(id -> ZoneId.of(id).getRules().getValidOffsets(time).size() > 1);
  }

  private static LocalDateTime dateTimeOf(long local) {
    return LocalDateTime.ofEpochSecond(Math.floorDiv(local, SeriesGrid.SECOND), 0, ZoneOffset.UTC);
  }

  /**
   * The instant of a series' next row.
   *
   * @throws BadLineException if its rows start in the repeated hour, so that nothing tells the pass
   * @throws BadInputException if the times do not fit the zone
   */
  public long instant(String series, long local) throws BadLineException {
    Order order = orders.computeIfAbsent(series, unused -> new Order());
    LocalDateTime time = dateTimeOf(local);
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    long instant;
    if (change != null && change.isOverlap()) {
      instant =
          pass(order, at(local, change.getOffsetBefore()), at(local, change.getOffsetAfter()));
    } else if (change == null || time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      instant = at(local, zone.getRules().getOffset(time));
    } else {
      throw new BadInputException(
          "the clocks of %s skip %s, so the times are in another zone. Check --time-zone."
              .formatted(zone, time));
    }
    order.rose |= order.last != NONE && instant > order.last;
    order.fell |= order.last != NONE && instant < order.last;
    order.last = instant;
    neighbour = order;
    if (order.reliedOn && order.rose && order.fell) {
      throw outOfOrder();
    }
    return instant;
  }

  private static long at(long local, ZoneOffset offset) {
    return local - offset.getTotalSeconds() * SeriesGrid.SECOND;
  }

  private long pass(Order order, long first, long second) throws BadLineException {
    if (order.last == NONE) {
      // In a file that is sorted by time, a new series goes on from the row before.
      long shift = second - first;
      if (neighbour.last == NONE
          || neighbour.rose == neighbour.fell
          || neighbour.last < first - shift
          || neighbour.last > second + shift) {
        throw new BadLineException(
            "the series starts in the hour that the clocks of %s show twice; give its times an offset"
                .formatted(zone));
      }
      order.rose = neighbour.rose;
      order.fell = neighbour.fell;
      order.reliedOn = true;
      boolean isFirst = order.rose ? first >= neighbour.last : second > neighbour.last;
      return isFirst ? first : second;
    }
    order.reliedOn = true;
    boolean forwards = order.rose || (!order.fell && order.last < first);
    long nearer = forwards ? first : second;
    long farther = forwards ? second : first;
    int direction = forwards ? 1 : -1;
    if (Long.compare(nearer, order.last) == direction) {
      return nearer;
    }
    if (Long.compare(farther, order.last) == direction) {
      return farther;
    }
    throw outOfOrder();
  }

  private BadInputException outOfOrder() {
    return new BadInputException(
        "the rows of a series are not in order of time, so the hour that the clocks of %s show twice is unclear. Export the times with their offsets, or in UTC."
            .formatted(zone));
  }
}
