package myrmex.core.search;

import java.io.IOException;
import java.util.Optional;

/** Where an {@link IterativeSearch} leaves its state after each round. */
@FunctionalInterface
public interface Checkpoints<S> {
  /** For a search that will not be resumed. */
  static <S> Checkpoints<S> none() {
    return state -> {};
  }

  void save(S state) throws IOException;

  /** What an earlier run saved last. */
  default Optional<S> newest() throws IOException {
    return Optional.empty();
  }

  /** These checkpoints, with a listener that hears of each state once it is saved. */
  default Checkpoints<S> andThen(Checkpoints<S> listener) {
    Checkpoints<S> store = this;
    return new Checkpoints<>() {
      @Override
      public void save(S state) throws IOException {
        store.save(state);
        listener.save(state);
      }

      @Override
      public Optional<S> newest() throws IOException {
        return store.newest();
      }
    };
  }
}
