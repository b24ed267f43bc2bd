package myrmex.learning.forecast;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** The leads 1, 2, 3 to 4, 5 to 8 and so on. Validation makes some choices for each range. */
public final class LeadRanges {
  private LeadRanges() {}

  private static int rangeOf(long lead) {
    return Long.SIZE - Long.numberOfLeadingZeros(lead - 1);
  }

  /** Fits an entry to the rows of each range. A range with too few is given that of all rows. */
  public static <R, T> List<T> fit(
      List<R> rows, ToLongFunction<R> lead, int fewest, Function<List<R>, T> fit) {
    int last = rows.stream().mapToInt(row -> rangeOf(lead.applyAsLong(row))).max().orElse(0);
    T ofAll = fit.apply(rows);
    List<T> entries = new ArrayList<>();
    while (entries.size() <= last) {
      List<R> own =
          rows.stream().filter(row -> rangeOf(lead.applyAsLong(row)) == entries.size()).toList();
      entries.add(own.size() < fewest ? ofAll : fit.apply(own));
    }
    return entries;
  }

  /** The last entry holds for all longer leads. */
  static <T> T entryFor(long lead, List<T> entries) {
    return entries.get(Math.min(entries.size() - 1, rangeOf(lead)));
  }
}
