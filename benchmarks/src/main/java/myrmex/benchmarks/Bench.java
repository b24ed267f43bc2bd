package myrmex.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a benchmark works with: the data, a scratch folder, and a way to time whole processes. */
final class Bench implements AutoCloseable {
  /** A process that wrote {@code summary.json} in its folder. */
  record Run(double seconds, Path folder, JsonNode summary) {}

  private final Path home;
  private final Path data;
  private final int seeds;
  private final Path scratch;

  Bench(Path home, Path data, int seeds) throws IOException {
    this.home = home;
    this.data = data;
    this.seeds = seeds;
    this.scratch = Files.createTempDirectory("myrmex-benchmark-");
  }

  Path home() {
    return home;
  }

  Path data(String name) {
    return data.resolve(name);
  }

  /** Seeds run from 1 to this. */
  int seeds() {
    return seeds;
  }

  /**
   * Runs {@code bin/myrmex} with this heap, such as {@code 2g}, and an {@code --out} of its own.
   */
  Run myrmex(String heap, Object... args) throws IOException, InterruptedException {
    Path out = Files.createTempDirectory(scratch, "out");
    ProcessBuilder builder = command(List.of(home.resolve("bin/myrmex")), args, "--out", out);
    builder.environment().put("MYRMEX_OPTS", "-Xmx" + heap);
    return time(builder, out);
  }

  /** Runs a peer's main class in a JVM of its own. Its last argument is its output folder. */
  Run peer(String heap, Class<?> main, Object... args) throws IOException, InterruptedException {
    Path out = Files.createTempDirectory(scratch, "out");
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    String classes = System.getProperty("java.class.path");
    return time(
        command(List.of(java, "-Xmx" + heap, "-cp", classes, main.getName()), args, out), out);
  }

  private static ProcessBuilder command(List<Object> start, Object[] args, Object... end) {
    List<Object> words = new ArrayList<>(start);
    words.addAll(Arrays.asList(args));
    words.addAll(Arrays.asList(end));
    return new ProcessBuilder(words.stream().map(Object::toString).toList());
  }

  private Run time(ProcessBuilder builder, Path out) throws IOException, InterruptedException {
    Path log = scratch.resolve("log");
    long start = System.nanoTime();
    int code = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (code != 0) {
      throw new IOException(builder.command() + " exited " + code + ":\n" + Files.readString(log));
    }
    return new Run(seconds, out, new ObjectMapper().readTree(out.resolve("summary.json").toFile()));
  }

  /** The line under each table. */
  String conditions() throws IOException {
    Path cpuInfo = Path.of("/proc/cpuinfo");
    String processor =
        (Files.exists(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
            .stream()
                .filter(line -> line.startsWith("model name"))
                .map(line -> line.replaceFirst(".*: ", ""))
                .findFirst()
                .orElse(System.getProperty("os.arch"));
    return "Mean ± standard deviation over %d seeds, on %d cores of %s, with Java %d and no GPU."
        .formatted(
            seeds,
            Runtime.getRuntime().availableProcessors(),
            processor,
            Runtime.version().feature());
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> files = Files.walk(scratch)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
