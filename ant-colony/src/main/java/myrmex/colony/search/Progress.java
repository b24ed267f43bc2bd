package myrmex.colony.search;

import java.util.ArrayList;
import java.util.List;
import myrmex.colony.Improvement;

/** What a search has spent so far, and each improvement that it has made. */
public record Progress(
    String device, double seconds, long steps, int rounds, List<Improvement> history) {
  public static final Progress NONE = new Progress("cpu", 0, 0, 0, List.of());

  public Progress after(double moreSeconds) {
    return new Progress(device, seconds + moreSeconds, steps, rounds, history);
  }

  /** Extends the history by those of {@code more} that beat its last value. */
  public Progress with(List<Improvement> more) {
    List<Improvement> all = new ArrayList<>(history);
    for (Improvement next : more) {
      double last = all.isEmpty() ? Double.POSITIVE_INFINITY : all.get(all.size() - 1).value();
      if (next.value() < last) {
        all.add(next);
      }
    }
    return new Progress(device, seconds, steps, rounds, List.copyOf(all));
  }

  /** Records the value at the present time, if it is an improvement. */
  public Progress reached(double value) {
    return with(List.of(new Improvement(seconds, value)));
  }

  /** A new objective has rounds and a history of its own. Time and steps go on. */
  public Progress forNewObjective() {
    return new Progress(device, seconds, steps, 0, List.of());
  }
}
