package myrmex.core.search;

import java.io.IOException;
import java.util.Optional;

/**
 * A search or a training run that advances in rounds. Its state is all that it takes to go on, so a
 * run that is resumed from a checkpoint gives what an unbroken one would.
 */
public interface IterativeSearch<S extends SearchState> {
  /**
   * The state before the next round.
   *
   * @param checkpoint the newest one. The search refuses or ignores one of another input.
   */
  S start(Optional<S> checkpoint) throws IOException, InterruptedException;

  /** Whether more rounds would gain nothing. */
  boolean isFinished(S state);

  /**
   * Runs round {@code state.rounds()}, counted from 0, and returns a state with one round more.
   *
   * @param nanos its share of the time that is left; 0 if there is no limit on time
   */
  S round(S state, long nanos) throws IOException, InterruptedException;

  /**
   * Runs rounds until the search is finished or its budget is spent, with a checkpoint after each.
   */
  default S run(Termination termination, Checkpoints<S> checkpoints)
      throws IOException, InterruptedException {
    S state = start(checkpoints.newest());
    while (!termination.isReached(state) && !isFinished(state)) {
      state = round(state, termination.nanosOfRoundAfter(state));
      checkpoints.save(state);
    }
    return state;
  }
}
