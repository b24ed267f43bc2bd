package myrmex.colony.packing;

import java.io.IOException;
import java.util.List;

/** Runs the islands of a round somewhere, each by {@link PackIsland#search}. */
@FunctionalInterface
public interface PackIslands {
  /** What each came home with, in the order of their numbers. */
  List<PackState> run(PackProblem terrain, PackState state, PackRound round)
      throws IOException, InterruptedException;
}
