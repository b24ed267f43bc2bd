package myrmex.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Names the CPU under a table. */
public final class Processor {
  private Processor() {}

  /** Such as {@code 2 cores of AMD EPYC}. */
  public static String describe() throws IOException {
    Path cpuInfo = Path.of("/proc/cpuinfo");
    String model =
        (Files.exists(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
            .stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.replaceFirst(".*: ", ""))
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    return Runtime.getRuntime().availableProcessors() + " cores of " + model;
  }
}
