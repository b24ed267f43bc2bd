package myrmex.core.search;

/** Where an {@link IterativeSearch} stands between two rounds. */
public interface SearchState {
  /** How many rounds have finished. */
  int rounds();

  /** How much of a limit on time is spent. A search without one need not count. */
  default double seconds() {
    return 0;
  }
}
