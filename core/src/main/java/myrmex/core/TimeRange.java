package myrmex.core;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The times from one to another, both included, in microseconds on the tables' clock. */
public record TimeRange(long sinceMicros, long untilMicros) implements Serializable {
  /** No limit at either end. */
  public static final TimeRange ALL = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

  /** Null if there is no such limit. */
  public @Nullable Double sinceSeconds() {
    return sinceMicros == ALL.sinceMicros ? null : sinceMicros / 1e6;
  }

  /** Null if there is no such limit. */
  public @Nullable Double untilSeconds() {
    return untilMicros == ALL.untilMicros ? null : untilMicros / 1e6;
  }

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
