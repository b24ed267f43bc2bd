package myrmex.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import myrmex.benchmarks.harness.Bench;
import myrmex.benchmarks.harness.Results;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The entry point of {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    mixinStandardHelpOptions = true,
    description = "Runs benchmarks, and rewrites their tables in docs/benchmarks.md.")
public final class Benchmarks implements Callable<Integer> {
  private static final Path HOME = Path.of(System.getProperty("myrmex.home", "."));
  private static final String RESULTS = "results.jsonl";

  @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Part> parts = List.of(Part.values());

  @Option(names = "--data", description = "The folder of real traces and instances.")
  private Path data = HOME.resolveSibling("shared/data");

  @Option(names = "--seeds", description = "Runs of each kind. Default: ${DEFAULT-VALUE}.")
  private int seeds = 3;

  @Option(
      names = "--peer-seeds",
      description =
          "Runs of each solver, of acs, and of the colony's longest searches. Default: ${DEFAULT-VALUE}.")
  private int peerSeeds = 1;

  @Option(names = "--all-shapes", description = "Give each of the families all 20 shapes, not 6.")
  private boolean allShapes;

  @Option(
      names = "--resume",
      description = "Reuse the finished runs in benchmarks/target/" + RESULTS + ".")
  private boolean resume;

  @Option(
      names = "--scale",
      description =
          "Multiply every budget by this, such as 0.01, for a smoke test. Below 1, nothing is published.")
  private double scale = 1;

  private Benchmarks() {}

  public static void main(String[] args) {
    System.setProperty("java.awt.headless", "true");
    // HiGHS logs to standard output whenever it logs to a file, so benchmarks/run diverts that.
    System.setOut(System.err);
    System.exit(new CommandLine(new Benchmarks()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (!Files.isDirectory(data)) {
      System.err.println(data + " is not a folder; docs/benchmarks.md says what --data must hold.");
      return 2;
    }
    if (seeds < 1 || peerSeeds < 1 || !(scale > 0 && scale <= 1)) {
      System.err.println(
          "--seeds and --peer-seeds must be at least 1, and --scale above 0 and at most 1.");
      return 2;
    }
    Path folder = HOME.resolve(scale == 1 ? "benchmarks/target" : Bench.SMOKE_FOLDER);
    Results results = new Results(folder.resolve(RESULTS), resume);
    Bench.Extent extent = new Bench.Extent(seeds, peerSeeds, allShapes, scale);
    int code = 0;
    for (Part part : parts) {
      try (Bench bench = new Bench(HOME, data, extent, results)) {
        run(part, bench);
      } catch (IOException | IllegalStateException e) {
        // The other parts take too long to lose them to this one.
        System.err.println(part + " failed: " + e);
        code = 1;
      }
    }
    return code;
  }

  private void run(Part part, Bench bench) throws IOException, InterruptedException {
    Duration expected = part.expected(bench);
    System.err.printf(
        "%s: about %d min %d s, less any runs that are reused or end early%n",
        part, expected.toMinutes(), expected.toSecondsPart());
    String text = part.measure(bench) + "\n" + bench.conditions(part.sampling(bench)) + "\n";
    System.out.println(text);
    if (scale == 1) {
      publish(part, text);
    }
  }

  private static void publish(Part part, String text) throws IOException {
    Path page = HOME.resolve(part.page());
    String old = Files.readString(page);
    String open = "<!-- " + part + " -->\n";
    int start = old.indexOf(open);
    int end = old.indexOf("<!-- end -->", start);
    if (start < 0 || end < 0) {
      throw new IOException(page + " has no place marked " + open.strip());
    }
    Files.writeString(page, old.substring(0, start) + open + text + old.substring(end));
  }
}
