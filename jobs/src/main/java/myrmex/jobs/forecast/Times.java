package myrmex.jobs.forecast;

import java.io.Serializable;
import java.util.Optional;
import myrmex.core.Curve;
import myrmex.learning.forecast.CurveSplitter;

/** From one time of a curve to another, both included. */
record Times(long first, long last) implements Serializable {
  /** Empty if the curve has no test part. */
  static Optional<Times> ofTest(CurveSplitter.Split split) {
    Curve curve = split.curve();
    return split.known() == curve.size()
        ? Optional.empty()
        : Optional.of(new Times(curve.times()[split.known()], curve.lastTime()));
  }

  boolean overlaps(Times other) {
    return first <= other.last && other.first <= last;
  }

  Times span(Times other) {
    return new Times(Math.min(first, other.first), Math.max(last, other.last));
  }
}
