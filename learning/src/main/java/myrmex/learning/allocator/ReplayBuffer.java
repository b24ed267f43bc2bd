package myrmex.learning.allocator;

import java.io.IOException;
import java.util.List;

/**
 * The transitions of each episode of a training run. Episodes are numbered from 0 over all rounds.
 */
public interface ReplayBuffer<T> {
  /** Replaces what the episode had, since a task may run twice. */
  void put(int episode, List<T> transitions) throws IOException;

  List<T> get(int episode) throws IOException;
}
