package myrmex.benchmarks.harness;

import java.io.IOException;
import java.util.OptionalDouble;
import myrmex.colony.Problem;

/** A scheduling problem that several methods are run on. */
public interface Instance {
  /** Names the instance in the results file. */
  String name();

  /** Names the instance in tables. */
  default String label() {
    return "`" + name() + "`";
  }

  /** The lower bound that its source lists, to which every method's gap is then taken. */
  OptionalDouble listedBound();

  Problem read() throws IOException;
}
