package myrmex.colony.placement;

import java.util.Arrays;
import java.util.List;

/**
 * One step of an order: the running series of a bundle that are not on a host go there.
 *
 * @param from the host of each of those series
 */
record Move(int bundle, int[] series, int[] from, int to) {
  /** Makes the move. */
  static Move make(int bundle, int[] series, int to, Occupancy now) {
    Move move = new Move(bundle, series, Arrays.stream(series).map(now::hostOf).toArray(), to);
    now.move(to, series);
    return move;
  }

  /** How many migrations the moves are. */
  static int count(List<Move> moves) {
    return moves.stream().mapToInt(move -> move.series.length).sum();
  }
}
