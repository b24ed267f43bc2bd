package myrmex.colony.packing;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import myrmex.colony.estate.Estate;

/**
 * A placement that is running, from which only so many series may move. It may overload hosts and
 * break rules.
 *
 * @param home the host of each series; {@link Estate#NONE} for a new one, whose placing is no move
 * @param sizes what it takes to move each series, such as its memory. Of plans that cost the same,
 *     the search prefers the one that moves least.
 */
public record Migration(int[] home, int mostMoves, double[] sizes) implements Serializable {
  /** With series that are all as hard to move. */
  public Migration(int[] home, int mostMoves) {
    this(home, mostMoves, Arrays.stream(home).mapToDouble(unused -> 1).toArray());
  }

  /** Whether a series has moved, if it is on this host. */
  public boolean hasMoved(int series, int host) {
    return home[series] != Estate.NONE && home[series] != host;
  }

  /** How many moves lead to this placement. */
  public int movesTo(int[] hostOf) {
    return (int) IntStream.range(0, home.length).filter(one -> hasMoved(one, hostOf[one])).count();
  }
}
