package myrmex.benchmarks.schedule;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Synthetic tasks for 1,000 VMs of 20 types. A task's time on a type is its size, over the type's
 * speed, times an affinity of that pair. A shorter list is the start of a longer one.
 */
final class SyntheticBatch {
  private static final int TYPES = 20;
  private static final int VMS_OF_A_TYPE = 50;
  private static final long SEED = 1;
  private static final double MEDIAN_SECONDS = 60;
  private static final double SIGMA = 1.5;

  /**
   * Without a cap one task would set the makespan, and any schedule of the rest would be optimal.
   */
  private static final double LONGEST_SECONDS = 4 * 3600;

  private SyntheticBatch() {}

  static void writeFleet(Path file) throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("type,count,speed,cpu,memory,price\n");
      for (int type = 0; type < TYPES; type++) {
        out.write(
            String.format(
                Locale.ROOT,
                "%s,%d,%.4f,1,1,%.4f\n",
                name(type),
                VMS_OF_A_TYPE,
                speed(type),
                speed(type) / 10));
      }
    }
  }

  static void writeTasks(Path file, int tasks) throws IOException {
    // Random and StrictMath are specified to the bit, so every JVM writes the same file.
    Random random = new Random(SEED);
    double[] speeds = IntStream.range(0, TYPES).mapToDouble(SyntheticBatch::speed).toArray();
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write("id,duration");
      for (int type = 0; type < TYPES; type++) {
        out.write(",duration." + name(type));
      }
      out.write('\n');
      for (int task = 0; task < tasks; task++) {
        double size =
            Math.min(
                LONGEST_SECONDS, MEDIAN_SECONDS * StrictMath.exp(SIGMA * random.nextGaussian()));
        out.write("task-" + task + "," + seconds(size));
        for (double speed : speeds) {
          double affinity = StrictMath.pow(2, 2 * random.nextDouble() - 1);
          out.write("," + seconds(size / speed * affinity));
        }
        out.write('\n');
      }
    }
  }

  private static String name(int type) {
    return "type" + (char) ('a' + type);
  }

  /** From 0.5 to 4, in equal ratios. */
  private static double speed(int type) {
    return 0.5 * StrictMath.pow(8, type / (TYPES - 1.0));
  }

  /** To the millisecond, and never zero. */
  private static String seconds(double time) {
    return BigDecimal.valueOf(Math.max(1, Math.round(1000 * time)), 3).toPlainString();
  }
}
