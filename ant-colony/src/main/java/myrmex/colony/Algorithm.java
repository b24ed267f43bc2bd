package myrmex.colony;

import java.util.Locale;

/** A way to make a schedule. Each comes with a lower bound, and so with a proven gap. */
public enum Algorithm {
  /** The improved ant colony. */
  COLONY,
  /** The Min-min heuristic, whose schedule the colony starts from. */
  MIN_MIN,
  /** The colony's annealing from one incumbent, without pheromone or further construction. */
  LOCAL_SEARCH,
  /** Each task in turn goes to the next machine that it fits. */
  ROUND_ROBIN,
  /** Minimum completion time: each task in turn goes where it finishes soonest. */
  MCT,
  /** As {@link #MCT}, with the tasks in order of falling shortest time. */
  LONGEST_FIRST,
  /** The task whose soonest finish is latest goes next. */
  MAX_MIN,
  /** The task that would lose most on its second best machine goes next. */
  SUFFERAGE,
  /**
   * Heterogeneous earliest finish time: tasks by falling upward rank, each where it ends soonest.
   */
  HEFT,
  /** A textbook ant colony system, with none of the four mechanisms and no local search. */
  ACS;

  /** Whether it runs the ant kernel, on islands and in rounds. */
  public boolean usesIslands() {
    return this == COLONY || this == LOCAL_SEARCH;
  }

  /** Whether it uses the budget and the seed. */
  public boolean searches() {
    return usesIslands() || this == ACS;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
