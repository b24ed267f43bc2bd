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
  int movesTo(int[] hostOf) {
    return (int) IntStream.range(0, home.length).filter(one -> hasMoved(one, hostOf)).count();
  }

  /**
   * Takes from each overloaded host the series that relieve it most, and fits those and the new
   * ones wherever there is room.
   */
  int[] repaired(Weights weights) {
    FirstFit fit = new FirstFit(weights, home);
    for (List<Integer> residents :
        IntStream.range(0, home.length)
            .filter(one -> home[one] != PackGeneration.NONE)
            .boxed()
            .collect(Collectors.groupingBy(one -> home[one]))
            .values()) {
      List<Integer> left = new ArrayList<>(residents);
      // Of those that relieve it as much, the smallest goes.
      Comparator<Integer> relief =
          Comparator.<Integer>comparingLong(fit::reliefBy).thenComparing(Comparator.naturalOrder());
      for (Integer one = Collections.max(left, relief);
          fit.reliefBy(one) > 0;
          one = Collections.max(left, relief)) {
        fit.move(one, PackGeneration.NONE);
        left.remove(one);
      }
    }
    int[] kept = fit.placement();
    IntStream.range(0, home.length)
        .filter(one -> kept[one] == PackGeneration.NONE)
        .forEach(fit::place);
    int moves = movesTo(fit.placement());
    if (moves > mostMoves) {
      throw new BadInputException(
          "the running placement overloads its hosts, and the repair that was found takes %d moves; raise --max-moves from %d."
              .formatted(moves, mostMoves));
    }
    return fit.placement();
  }

  /** Takes back each move whose series would fit its old host, if that is still in use. */
  int[] withoutNeedlessMoves(int[] hostOf, Weights weights) {
    FirstFit fit = new FirstFit(weights, hostOf);
    Set<Integer> open = Arrays.stream(hostOf).boxed().collect(Collectors.toSet());
    for (int one = 0; one < home.length; one++) {
      if (hasMoved(one, hostOf) && open.contains(home[one]) && fit.fits(one, home[one])) {
        fit.move(one, home[one]);
      }
    }
    return fit.placement();
  }
}
