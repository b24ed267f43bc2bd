package myrmex.core.search;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When an {@link IterativeSearch} must stop. However short the time, the first round runs.
 *
 * @param time for all rounds together, which share it evenly
 */
public record Termination(int rounds, @Nullable Duration time) {
  public static Termination afterRounds(int rounds) {
    return new Termination(rounds, null);
  }

  boolean isReached(SearchState state) {
    return state.rounds() >= rounds
        || (time != null && state.rounds() > 0 && nanosLeft(time, state) <= 0);
  }

  long nanosOfRoundAfter(SearchState state) {
    return time == null ? 0 : Math.max(1, nanosLeft(time, state) / (rounds - state.rounds()));
  }

  private static long nanosLeft(Duration time, SearchState state) {
    return time.toNanos() - (long) (state.seconds() * 1e9);
  }
}
