package myrmex.jobs.schedule;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;

/** A seeded ETC matrix that Min-min does not solve. */
final class Matrices {
  static final double[][] TIMES = times(new Random(3));

  private Matrices() {}

  private static double[][] times(Random random) {
    return Stream.generate(() -> random.doubles(6, 1, 100).toArray())
        .limit(120)
        .toArray(double[][]::new);
  }

  static Path write(Path file) throws IOException {
    return Files.write(
        file,
        Arrays.stream(TIMES).map(row -> Arrays.toString(row).replaceAll("[\\[\\],]", "")).toList());
  }
}
