package myrmex.colony.packing;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import myrmex.core.BadInputException;
import myrmex.gpu.packing.PackGeneration;
import myrmex.gpu.packing.Weights;

/**
 * A placement that is running, from which only so many series may move.
 *
 * @param home the host of each series, numbered from 0; {@link PackGeneration#NONE} for a new one,
 *     whose placing is no move
 */
public record Migration(int[] home, int mostMoves) implements Serializable {
  boolean hasMoved(int one, int[] hostOf) {
    return home[one] != PackGeneration.NONE && home[one] != hostOf[one];
  }

  /** How many moves lead to this placement. */
  public int movesTo(int[] hostOf) {
    return (int) IntStream.range(0, home.length).filter(one -> hasMoved(one, hostOf)).count();
  }

  /**
   * Takes from each overloaded host the series that relieve it most, and fits those and the new
   * ones wherever there is room.
   */
  int[] repaired(Weights weights) {
    FirstFit shelves = new FirstFit(weights, home);
    for (List<Integer> residents :
        IntStream.range(0, home.length)
            .filter(one -> home[one] != PackGeneration.NONE)
            .boxed()
            .collect(Collectors.groupingBy(one -> home[one]))
            .values()) {
      List<Integer> left = new ArrayList<>(residents);
      // Of those that relieve it as much, the smallest goes.
      Comparator<Integer> relief =
          Comparator.<Integer>comparingLong(shelves::reliefBy)
              .thenComparing(Comparator.naturalOrder());
      for (Integer one = Collections.max(left, relief);
          shelves.reliefBy(one) > 0;
          one = Collections.max(left, relief)) {
        shelves.move(one, PackGeneration.NONE);
        left.remove(one);
      }
    }
    int[] kept = shelves.placement();
    IntStream.range(0, home.length)
        .filter(one -> kept[one] == PackGeneration.NONE)
        .forEach(shelves::fitFirst);
    int moves = movesTo(shelves.placement());
    if (moves > mostMoves) {
      throw new BadInputException(
          "the running placement overloads its hosts, and the repair that was found takes %d moves; raise --max-moves from %d."
              .formatted(moves, mostMoves));
    }
    return shelves.placement();
  }

  /** Sends back each series that has moved and would fit its home, if that is still in use. */
  int[] tidied(int[] hostOf, Weights weights) {
    FirstFit shelves = new FirstFit(weights, hostOf);
    Set<Integer> open = Arrays.stream(hostOf).boxed().collect(Collectors.toSet());
    for (int one = 0; one < home.length; one++) {
      if (hasMoved(one, hostOf) && open.contains(home[one]) && shelves.fits(one, home[one])) {
        shelves.move(one, home[one]);
      }
    }
    return shelves.placement();
  }
}
