package myrmex.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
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

  @Parameters(paramLabel = "PART", description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
  private List<Part> parts = List.of(Part.values());

  @Option(names = "--data", description = "The folder of real traces and instances.")
  private Path data = HOME.resolveSibling("shared/data");

  @Option(names = "--seeds", description = "Runs of each kind. Default: ${DEFAULT-VALUE}.")
  private int seeds = 3;

  private Benchmarks() {}

  public static void main(String[] args) {
    System.exit(new CommandLine(new Benchmarks()).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    if (!Files.isDirectory(data)) {
      System.err.println(data + " is not a folder; docs/benchmarks.md says what --data must hold.");
      return 2;
    }
    for (Part part : parts) {
      try (Bench bench = new Bench(HOME, data, seeds)) {
        publish(part, part.measure(bench) + "\n" + bench.conditions() + "\n");
      }
    }
    return 0;
  }

  private static void publish(Part part, String text) throws IOException {
    System.out.println(text);
    Path page = HOME.resolve("docs/benchmarks.md");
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
