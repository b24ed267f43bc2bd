package myrmex.core.event;

import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;

/**
 * A clock and its event queue. Simultaneous events run in the order in which they were scheduled.
 */
public final class Simulation {
  private record Event(double time, long sequence, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return time < other.time
          ? -1
          : time > other.time ? 1 : Long.compare(sequence, other.sequence);
    }
  }

  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private double now;
  private long scheduled;

  /** In seconds from the start. */
  public double now() {
    return now;
  }

  public void at(double time, Runnable action) {
    if (!(time >= now)) {
      throw new IllegalArgumentException("the time " + time + " has passed; it is " + now);
    }
    events.add(new Event(time, scheduled++, action));
  }

  public void after(double seconds, Runnable action) {
    at(now + seconds, action);
  }

  /** Handles events until the condition holds or none is left, and returns how many. */
  public long runUntil(BooleanSupplier done) {
    long handled = 0;
    while (!events.isEmpty() && !done.getAsBoolean()) {
      Event next = events.remove();
      now = next.time;
      next.action.run();
      handled++;
    }
    return handled;
  }
}
