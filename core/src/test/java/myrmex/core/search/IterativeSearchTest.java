package myrmex.core.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class IterativeSearchTest {
  private record State(int rounds, double seconds) implements SearchState {}

  /** Each round takes 3 s, whatever its share. */
  private record Counting(int goal, List<Long> shares) implements IterativeSearch<State> {
    Counting(int goal) {
      this(goal, new ArrayList<>());
    }

    @Override
    public State start(Optional<State> checkpoint) {
      return checkpoint.orElse(new State(0, 0));
    }

    @Override
    public boolean isFinished(State state) {
      return state.rounds() == goal;
    }

    @Override
    public State round(State state, long nanos) {
      shares.add(nanos);
      return new State(state.rounds() + 1, state.seconds() + 3);
    }
  }

  @Test
  void endsAtItsGoalOrItsLastRound() throws Exception {
    Termination five = Termination.afterRounds(5);

    assertThat(new Counting(2).run(five, Checkpoints.none()).rounds()).isEqualTo(2);
    assertThat(new Counting(9).run(five, Checkpoints.none()).rounds()).isEqualTo(5);
  }

  @Test
  void theRoundsShareTheTimeThatIsLeft() throws Exception {
    Counting search = new Counting(9);

    search.run(new Termination(4, Duration.ofSeconds(6)), Checkpoints.none());

    assertThat(search.shares()).containsExactly(1_500_000_000L, 1_000_000_000L);
  }

  @Test
  void goesOnFromTheNewestCheckpoint() throws Exception {
    List<State> saved = new ArrayList<>();
    Checkpoints<State> stored =
        new Checkpoints<>() {
          @Override
          public void save(State state) {}

          @Override
          public Optional<State> newest() {
            return Optional.of(new State(2, 6));
          }
        };

    new Counting(9).run(Termination.afterRounds(4), stored.andThen(saved::add));

    assertThat(saved).containsExactly(new State(3, 9), new State(4, 12));
  }
}
