package myrmex.benchmarks.harness;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import myrmex.colony.Improvement;
import myrmex.colony.Problem;
import myrmex.colony.Schedule;
import org.jspecify.annotations.Nullable;

/**
 * Follows the file to which HiGHS appends each better solution: a line {@code Objective}, a line
 * {@code # Columns}, and then {@code name value column} for each column that is not zero.
 */
final class HighsIncumbents {
  private static final Pattern COLUMN = Pattern.compile("x\\d+ (\\S+) (\\d+)");

  private final Problem problem;
  private final Path file;
  private final int[] machineOf;
  private final List<Improvement> history = new ArrayList<>();
  private int @Nullable [] best;
  private double bestMakespan = Double.POSITIVE_INFINITY;
  private long bytesRead;
  private int placed;

  HighsIncumbents(Problem problem, Path file) {
    this.problem = problem;
    this.file = file;
    this.machineOf = new int[problem.tasks()];
  }

  /** Takes in the whole lines written since the last call, as found at this time. */
  void readNew(double seconds) throws IOException {
    String text;
    try (InputStream in = Files.newInputStream(file)) {
      in.skipNBytes(bytesRead);
      text = new String(in.readAllBytes(), StandardCharsets.US_ASCII);
    }
    int whole = text.lastIndexOf('\n') + 1;
    bytesRead += whole;
    text.substring(0, whole).lines().forEach(line -> read(line, seconds));
  }

  private void read(String line, double seconds) {
    Matcher entry = COLUMN.matcher(line);
    if (line.startsWith("Objective")) {
      placed = 0;
    } else if (entry.matches() && Double.parseDouble(entry.group(1)) > 0.5) {
      int column = Integer.parseInt(entry.group(2));
      int task = column / problem.machines();
      if (task < problem.tasks()) {
        machineOf[task] = column % problem.machines();
        if (++placed == problem.tasks()) {
          consider(seconds);
        }
      }
    }
  }

  private void consider(double seconds) {
    double makespan = Schedule.evaluate(problem, machineOf).makespan();
    if (makespan < bestMakespan) {
      bestMakespan = makespan;
      best = machineOf.clone();
      history.add(new Improvement(seconds, makespan));
    }
  }

  Method.Outcome outcome(double bound, double seconds) {
    return new Method.Outcome(best, bound, seconds, List.copyOf(history));
  }
}
