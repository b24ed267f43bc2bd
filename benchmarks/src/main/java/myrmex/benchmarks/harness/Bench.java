package myrmex.benchmarks.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a benchmark works with: the data, a scratch folder, and a way to time whole processes. */
public final class Bench implements AutoCloseable {
  /** A process that wrote {@code summary.json} in its folder. Its peak memory is 0 if unknown. */
  public record Run(double seconds, long peakBytes, Path folder, JsonNode summary) {
    /** Each run's number at this JSON pointer. */
    public static double[] figures(List<Run> runs, String pointer) {
      return runs.stream()
          .mapToDouble(run -> run.summary().requiredAt(pointer).asDouble())
          .toArray();
    }
  }

  /**
   * How much to run.
   *
   * @param peerSeeds the seeds of the peers, and of other long runs
   * @param allShapes whether each family of instances has every shape
   * @param scale multiplies every budget
   */
  public record Extent(int seeds, int peerSeeds, boolean allShapes, double scale) {}

  /** Takes all that a run with scaled budgets writes. */
  public static final String SMOKE_FOLDER = "benchmarks/target/smoke";

  private final Path home;
  private final Path data;
  private final Extent extent;
  private final Results results;
  private final Path scratch;
  private final DefaultBudgets defaultBudgets = new DefaultBudgets(this);
  private final Runner runner = new Runner(this);

  public Bench(Path home, Path data, Extent extent, Results results) throws IOException {
    this.home = home;
    this.data = data;
    this.extent = extent;
    this.results = results;
    this.scratch = Files.createTempDirectory("myrmex-benchmark-");
  }

  public Path home() {
    return home;
  }

  public Path data() {
    return data;
  }

  public Path data(String name) {
    return data.resolve(name);
  }

  /** Seeds run from 1 to this. */
  public int seeds() {
    return extent.seeds();
  }

  public int peerSeeds() {
    return extent.peerSeeds();
  }

  public boolean allShapes() {
    return extent.allShapes();
  }

  DefaultBudgets defaultBudgets() {
    return defaultBudgets;
  }

  public Runner runner() {
    return runner;
  }

  public Results results() {
    return results;
  }

  public Path scratch(String name) {
    return scratch.resolve(name);
  }

  /** This folder of the repository; with scaled budgets, a stand-in that git ignores. */
  public Path output(String folder) throws IOException {
    return Files.createDirectories(
        (extent.scale() == 1 ? home : home.resolve(SMOKE_FOLDER)).resolve(folder));
  }

  RecordBook recordBook() throws IOException {
    return new RecordBook(output("benchmarks").resolve("records"), Published.all(data));
  }

  /** A budget of this many seconds, scaled. */
  public Duration budget(double seconds) {
    return Duration.ofMillis(scaled((int) Math.round(1000 * seconds)));
  }

  /** Likewise, as the value of {@code --time}. */
  public String timeOption(int seconds) {
    return BigDecimal.valueOf(budget(seconds).toMillis(), 3).stripTrailingZeros().toPlainString()
        + "s";
  }

  public int scaled(int count) {
    return (int) Math.max(1, Math.round(extent.scale() * count));
  }

  /** The budgets of this many runs for each seed, added up. */
  public Duration searchTime(double seconds, int runs) {
    return budget(seconds).multipliedBy((long) runs * seeds());
  }

  /** Likewise, for each of the peers' seeds. */
  public Duration peerTime(double seconds, int runs) {
    return budget(seconds).multipliedBy((long) runs * peerSeeds());
  }

  /**
   * Runs {@code bin/myrmex} with this heap, such as {@code 2g}, and an {@code --out} of its own.
   */
  public Run myrmex(String heap, Object... args) throws IOException, InterruptedException {
    return myrmexInto(Files.createTempDirectory(scratch, "out"), heap, args);
  }

  /** The same with this {@code --out}. */
  public Run myrmexInto(Path out, String heap, Object... args)
      throws IOException, InterruptedException {
    ProcessBuilder builder = command(List.of(home.resolve("bin/myrmex")), args, "--out", out);
    builder.environment().put("MYRMEX_OPTS", "-Xmx" + heap);
    return time(builder, out);
  }

  /** The seconds of a command that has no {@code --out}. */
  public double secondsOf(Object... args) throws IOException, InterruptedException {
    return execute(command(List.of(home.resolve("bin/myrmex")), args)).seconds();
  }

  /** Runs a peer's main class in a JVM of its own. Its last argument is its output folder. */
  public Run peer(String heap, Class<?> main, Object... args)
      throws IOException, InterruptedException {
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

  private record Cost(double seconds, long peakBytes) {}

  private Run time(ProcessBuilder builder, Path out) throws IOException, InterruptedException {
    Cost cost = execute(builder);
    return new Run(
        cost.seconds(),
        cost.peakBytes(),
        out,
        new ObjectMapper().readTree(out.resolve("summary.json").toFile()));
  }

  private Cost execute(ProcessBuilder builder) throws IOException, InterruptedException {
    Path log = scratch.resolve("log");
    long start = System.nanoTime();
    Process process = builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    long peakBytes = PeakMemory.await(process);
    int code = process.exitValue();
    double seconds = (System.nanoTime() - start) / 1e9;
    if (code != 0) {
      throw new IOException(builder.command() + " exited " + code + ":\n" + Files.readString(log));
    }
    return new Cost(seconds, peakBytes);
  }

  /** The line under each table, which starts with what {@link Part#sampling} says. */
  public String conditions(String sampling) throws IOException {
    return "%s, on %s, with Java %d and no GPU."
        .formatted(sampling, Processor.describe(), Runtime.version().feature());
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
