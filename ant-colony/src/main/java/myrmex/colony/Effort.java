package myrmex.colony;

import java.util.ArrayList;
import java.util.List;

/** What a search has spent so far, and what that brought. */
record Effort(String device, double seconds, long steps, int rounds, List<Improvement> history) {
  static final Effort NONE = new Effort("cpu", 0, 0, 0, List.of());

  Effort at(double laterSeconds) {
    return new Effort(device, laterSeconds, steps, rounds, history);
  }

  Effort after(double moreSeconds) {
    return at(seconds + moreSeconds);
  }

  /** The history goes on with those of {@code more} that beat its last value. */
  Effort with(List<Improvement> more) {
    List<Improvement> all = new ArrayList<>(history);
    for (Improvement next : more) {
      if (all.isEmpty() || next.value() < all.get(all.size() - 1).value()) {
        all.add(next);
      }
    }
    return new Effort(device, seconds, steps, rounds, List.copyOf(all));
  }

  Effort reached(double value) {
    return with(List.of(new Improvement(seconds, value)));
  }

  /** For a new goal, which has rounds and a history of its own. */
  Effort carriedOver() {
    return new Effort(device, seconds, steps, 0, List.of());
  }
}
