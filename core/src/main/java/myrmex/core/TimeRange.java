package myrmex.core;

import java.io.Serializable;

/** The times from one to another, both included, in microseconds on the tables' clock. */
public record TimeRange(long sinceMicros, long untilMicros) implements Serializable {
  /** No limit at either end. */
  public static final TimeRange ALL = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

  public boolean contains(long micros) {
    return sinceMicros <= micros && micros <= untilMicros;
  }

  public boolean overlaps(TimeRange other) {
    return sinceMicros <= other.untilMicros && other.sinceMicros <= untilMicros;
  }

  /** The shortest range that holds both. */
  public TimeRange span(TimeRange other) {
    return new TimeRange(
        Math.min(sinceMicros, other.sinceMicros), Math.max(untilMicros, other.untilMicros));
  }
}
