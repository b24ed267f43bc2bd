package myrmex.colony.packing;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import myrmex.core.BadInputException;

/**
 * No placement was found that keeps to the hosts and the rules. That may not prove there is none.
 */
public final class NoPlacementException extends BadInputException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_NAMED = 5;

  private final int[] unplaced;

  public NoPlacementException(int[] unplaced, List<String> series) {
    super(
        "found no placement that keeps to the hosts and the rules: there is no room for %s%s. Add hosts, or relax a rule."
            .formatted(
                Arrays.stream(unplaced)
                    .limit(MOST_NAMED)
                    .mapToObj(one -> quote(series.get(one)))
                    .collect(Collectors.joining(", ")),
                unplaced.length > MOST_NAMED
                    ? " and " + (unplaced.length - MOST_NAMED) + " more"
                    : ""));
    this.unplaced = unplaced.clone();
  }

  /** The numbers of the series that were left without a host, ascending. */
  public int[] unplaced() {
    return unplaced.clone();
  }
}
