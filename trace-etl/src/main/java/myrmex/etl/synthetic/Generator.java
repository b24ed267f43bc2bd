package myrmex.etl.synthetic;

import java.util.function.BiFunction;

/**
 * Makes the synthetic traces of one format.
 *
 * @param traces from a number of rows and a seed
 */
public record Generator(long mostRows, BiFunction<Long, Long, SyntheticTrace> traces) {
  /** The trace with exactly this many usage rows, job runs or samples. */
  public SyntheticTrace trace(long rows, long seed) {
    if (rows < 1 || rows > mostRows) {
      throw new IllegalArgumentException("rows is " + rows + "; it must be from 1 to " + mostRows);
    }
    return traces.apply(rows, seed);
  }
}
