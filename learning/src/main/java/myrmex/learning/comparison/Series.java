package myrmex.learning.comparison;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import myrmex.learning.sleep.Tally;

/**
 * One policy with one setting, on each day of a period.
 *
 * @param chosen whether training chose this setting for the limit on waits
 */
public record Series(String policy, String setting, boolean chosen, List<Tally> days)
    implements Serializable {
  /** With the same days of another episode. */
  Series plus(Series other) {
    return new Series(
        policy,
        setting,
        chosen,
        IntStream.range(0, days.size())
            .mapToObj(day -> days.get(day).plus(other.days.get(day)))
            .toList());
  }

  /** The sum over these days, each as often as it is named. */
  Tally on(int[] sample) {
    Tally sum = Tally.ZERO;
    for (int day : sample) {
      sum = sum.plus(days.get(day));
    }
    return sum;
  }
}
