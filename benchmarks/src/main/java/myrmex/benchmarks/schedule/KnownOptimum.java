package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import myrmex.benchmarks.harness.Instance;
import myrmex.benchmarks.harness.JsonLines;
import myrmex.colony.Problem;

/** A published instance on identical machines, with its optimal makespan. */
record KnownOptimum(String name, double optimum, int machines, List<Double> times)
    implements Instance {
  /** Reads gzipped JSON, with an instance on each line. */
  static List<KnownOptimum> readAll(Path file) throws IOException {
    return JsonLines.read(file, KnownOptimum.class);
  }

  /** The published set, which starts the name. */
  String set() {
    return name.replaceFirst("/.*", "");
  }

  @Override
  public OptionalDouble listedBound() {
    return OptionalDouble.of(optimum);
  }

  @Override
  public Problem read() {
    double[][] rows = new double[times.size()][machines];
    for (int task = 0; task < rows.length; task++) {
      Arrays.fill(rows[task], times.get(task));
    }
    return Problem.ofMatrix(rows);
  }
}
